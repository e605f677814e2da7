// Runs without a network, started by skills-cli.js. Its git server is on the loopback.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { BOTH_AGENTS } from '../support/skills-cli.js';
import { makeRepository, serveRepositories } from '../support/sources.js';
import { BIN, makeTree, skill } from '../support/tree.js';
import { LAYOUTS_FILE, layoutOf, SOURCE } from './skills-layouts.js';
import { holds } from './verdict.js';

const [cli, write] = process.argv.slice(2);
const SCOPES = { user: ['--global'], project: [] };
const NEWER = { 'skills/one/SKILL.md': skill('Newer.', 'name: one') };

async function inSetup(scope, work) {
  const tree = makeTree();
  const source = makeRepository(tree, 'acme/kit', SOURCE);
  const server = await serveRepositories(tree);
  const run = async (...args) => {
    const running = promisify(execFile)(process.execPath, args, {
      cwd: tree.project,
      env: { ...tree.env, DO_NOT_TRACK: '1' },
    });
    running.child.stdin.end();
    return (await running).stdout;
  };
  const top = scope === 'user' ? tree.home : tree.project;
  const ours = async (...args) => JSON.parse(await run(BIN, ...tree.flags, '--json', ...args));
  try {
    return await work({
      tree,
      source,
      top,
      url: server.urlOf('acme/kit'),
      ours,
      weAdd: (from) => ours('add', from, '--scope', scope, '--yes'),
      theyAdd: (from, agents = BOTH_AGENTS) =>
        run(cli, 'add', from, '--yes', '--skill', '*', ...SCOPES[scope], ...agents),
      theirs: (...args) => run(cli, ...args, ...SCOPES[scope]),
      theyUpdate: () => run(cli, 'update', '--yes', scope === 'user' ? '--global' : '--project').catch(() => undefined),
      names: (folder = '.claude') => fs.readdirSync(`${top}/${folder}/skills`).sort(),
      takeAway: () => ['.agents', '.claude'].map((folder) => fs.rmSync(`${top}/${folder}/skills`, { recursive: true })),
    });
  } finally {
    server.close();
    tree.remove();
  }
}

const layoutAfter = (scope, install) =>
  inSetup(scope, async (setup) => {
    await install(setup);
    return JSON.parse(JSON.stringify(layoutOf(setup.tree)).replaceAll(setup.url, '$URL'));
  });

/** Each gives what was found and what is expected. */
const CHECKS = {
  async 'it lists what we installed, with the source'({ weAdd, theirs, url }) {
    await weAdd(url);
    const listed = JSON.parse(await theirs('list', '--json'));
    return [
      listed.map(({ name, source }) => [name, source]).sort(),
      [
        ['Two Words', url],
        ['one', url],
      ],
    ];
  },
  async 'it updates what we installed'({ weAdd, theyUpdate, source, url, top }) {
    await weAdd(url);
    source.commit(NEWER);
    await theyUpdate();
    return [fs.readFileSync(`${top}/.claude/skills/one/SKILL.md`, 'utf8'), NEWER['skills/one/SKILL.md']];
  },
  async 'we merge an update into what it installed, and it takes that for up to date'(setup) {
    const { theyAdd, theyUpdate, ours, source, url, top } = setup;
    const file = `${top}/.claude/skills/one/SKILL.md`;
    await theyAdd(url);
    const text = fs.readFileSync(file, 'utf8');
    fs.appendFileSync(file, 'Mine.\n');
    const newer = text.replace('---\n', '---\nmodel: opus\n');
    source.commit({ 'skills/one/SKILL.md': newer });
    await ours('update', '--yes');
    await theyUpdate();
    return [fs.readFileSync(file, 'utf8'), `${newer}Mine.\n`];
  },
  async 'it removes what we installed, and we do not bring that back'({ weAdd, theirs, ours, names, url }) {
    await weAdd(url);
    await theirs('remove', 'one', '--yes');
    await ours('sync', '--yes');
    return [
      [names(), names('.agents')],
      [['two-words'], ['two-words']],
    ];
  },
  async 'we take what it installed for installed, and restore it'({ theyAdd, weAdd, ours, takeAway, tree, url }) {
    await theyAdd(url);
    const layout = layoutOf(tree);
    const { id } = await weAdd(url);
    takeAway();
    const { notes } = await ours('sync', '--yes');
    return [
      [id, notes, layoutOf(tree)],
      [null, [], layout],
    ];
  },
  async 'we remove what it installed'({ theyAdd, ours, theirs, url }) {
    await theyAdd(url);
    await ours('remove', url, '--yes');
    return [JSON.parse(await theirs('list', '--json')), []];
  },
  async 'its update brings back no skill that we renamed or archived'({
    theyAdd,
    theyUpdate,
    ours,
    source,
    names,
    top,
    url,
  }) {
    await theyAdd(url);
    await ours('rename', `${top}/.claude/skills/one`, 'uno');
    await ours('archive', `${top}/.claude/skills/two-words`);
    source.commit({ ...NEWER, 'skills/other/notes.md': 'More.' });
    await theyUpdate();
    return [
      [names(), names('.agents')],
      [['uno'], ['uno']],
    ];
  },
};

const results = [];
const layouts = {};
for (const scope of Object.keys(SCOPES)) {
  const report = (title, sides) => results.push(holds(`skills CLI, ${scope}`)([title, sides]));
  for (const [kind, from] of [
    ['a folder', ({ source }) => source.path],
    ['a URL', ({ url }) => url],
  ]) {
    const theirs = await layoutAfter(scope, (setup) => setup.theyAdd(from(setup)));
    report(`both install the same from ${kind}`, [
      await layoutAfter(scope, (setup) => setup.weAdd(from(setup))),
      theirs,
    ]);
    if (kind === 'a folder') layouts[scope] = { linked: theirs };
  }
  layouts[scope].copied = await layoutAfter(scope, ({ theyAdd, source }) =>
    theyAdd(source.path, ['--agent', 'claude-code']),
  );
  for (const [title, check] of Object.entries(CHECKS)) report(title, await inSetup(scope, check));
}
if (write) fs.writeFileSync(LAYOUTS_FILE, `${JSON.stringify(layouts, null, 2)}\n`);
results.push(
  holds('skills CLI')(['the recorded layouts', [layouts, JSON.parse(fs.readFileSync(LAYOUTS_FILE, 'utf8'))]]),
);
process.exitCode = results.every(Boolean) ? 0 : 1;
