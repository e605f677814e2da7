// Every route and every command, as the product itself lists them, so that a new one cannot go untested.
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { serveTree } from '../support/serve-tree.js';

const PRELOAD = fileURLToPath(new URL('surface-preload.cjs', import.meta.url));

/** A server for this test, with its `routes`: `{ method, url, access }`. */
export async function serveWithRoutes(tree, ...flags) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/skillscope-test-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const env = { ROUTES_FILE: `${folder}/routes`, NODE_OPTIONS: `--require "${PRELOAD}"` };
  const server = await serveTree(tree, { env, flags });
  const lines = fs.readFileSync(env.ROUTES_FILE, 'utf8').trim().split('\n');
  return { ...server, routes: lines.map((line) => JSON.parse(line)) };
}

/** Sends each API route a well-formed request about this skill. A new route that needs more answers 400. */
export async function askEveryRoute(server, tree, { id, name, other = id, path = 'SKILL.md' }) {
  const intent = { type: 'set-state', names: [name], state: 'name-only', layer: 'user' };
  const common = { id, name, path, offset: 0, limit: 100, layer: 'user', plugin: 'kit@shop' };
  const query = { ...common, left: id, right: other, of: 'skills', among: 'standing', rule: 'broken-file', typed: '' };
  const body = { ...common, ...intent, intent, request: name, text: 'Text.', entered: { description: 'New.' } };
  const noPlugin = { action: 'remove', plugins: ['none@none'] };
  // From `open` on, they name nothing that exists, so that no editor, git or Claude Code is started.
  const bodies = {
    undo: {},
    redo: {},
    'open-folder': { path: tree.project },
    open: { settings: 'none' },
    'fetch-source': { source: './none' },
    'preview-plugins': noPlugin,
    'change-plugins': { wanted: noPlugin, previewed: '' },
    'start-trial': { name: 'none', repeats: 1, calls: 1 },
  };

  const queries = { 'archived-files': { id: 1 }, 'archived-file': { id: 1 } };

  const answers = [];
  for (const { method, url, access } of server.routes) {
    const [, route] = url.split('/api/');
    if (!route || method === 'HEAD') continue;
    const response = await (method === 'GET'
      ? server.api(`${route}?${new URLSearchParams({ ...query, ...queries[route] })}`)
      : server.api(route, bodies[route] ?? body));
    answers.push({ route, access, status: response.status, text: await textOf(response) });
  }
  return answers;
}

/** Of an event stream, which never ends, the first event. */
async function textOf(response) {
  if (!response.headers.get('content-type').includes('event-stream')) return response.text();
  for await (const event of response.body.pipeThrough(new TextDecoderStream())) return event;
}

/** The arguments of each command, for a tree with this skill. The order lets each find something to work on. */
const argumentsOf = ({ name, folder }) => ({
  list: [[], ['--agent', 'opencode']],
  listing: [[], ['--agent', 'opencode']],
  why: [[name], [name, '--agent', 'opencode']],
  agents: [['--agent', 'all']],
  verify: [[]],
  check: [['--all'], ['--github'], [folder]],
  trust: [[], [folder], ['.']],
  match: [[name]],
  set: [
    ['off', name, '--layer', 'user'],
    ['off', name],
    ['off', name, '--agent', 'opencode'],
  ],
  plugin: [['off', 'kit@shop', '--layer', 'user']],
  fit: [['--apply', '--layer', 'user']],
  rename: [[folder, 'renamed', '--dry-run']],
  conflicts: [[name]],
  overlaps: [[]],
  usage: [[], ['--packs']],
  packs: [[], ['kit@shop']],
  'keep-only': [['kit@shop', 'tool', '--dry-run']],
  pin: [[name]],
  profile: [
    ['save', 'work'],
    ['export', 'work'],
    ['apply', 'work'],
    ['import', `${folder}/../../settings.json`],
  ],
  overrides: [[]],
  'clear-overrides': [[]],
  repair: [['.claude/settings.json', '--dry-run']],
  reminder: [['on', '--layer', 'user']],
  new: [['fresh', '--description', 'Fresh.']],
  move: [[folder, '--to', 'project', '--dry-run']],
  copy: [[folder, '--to', 'personal', '--dry-run']],
  share: [[name, '--agent', 'codex', '--dry-run']],
  'keep-one': [[folder, '--dry-run']],
  archive: [[folder]],
  restore: [[name]],
  'clear-duplicates': [['--dry-run']],
  fix: [[folder, 'text-cut']],
  field: [['description', folder, '--value', 'Other.', '--dry-run']],
  'bring-in': [[folder, name]],
  'make-skill': [[folder]],
  accept: [[name]],
  'install-skill': [[]],
  add: [[folder, '--dry-run']],
  update: [[name, '--dry-run']],
  remove: [[name, '--dry-run']],
  sync: [['--dry-run']],
  undo: [[]],
  redo: [[]],
  history: [[]],
});

export const commandsIn = (help) =>
  Array.from(help.split('Examples:')[0].matchAll(/^ {2}([a-z][a-z-]*)/gm), ([, name]) => name);

/** Runs each command that --help lists, and returns `{ command, code, out, err }` for each run. */
export async function runEveryCommand(tree, skill, flags = []) {
  const names = commandsIn((await tree.run(['--help'])).out);
  const results = [];
  for (const name of names) {
    const variants = argumentsOf(skill)[name];
    if (!variants) throw new Error(`Say in surface.js how to run the command ${name}.`);
    for (const args of variants) results.push({ command: name, ...(await tree.run([...flags, name, ...args])) });
  }
  return results;
}
