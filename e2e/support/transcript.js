import fs from 'node:fs';
import path from 'node:path';

const HOUR_MS = 3_600_000;

/** The built-in entries of a made-up account. Their real text is Anthropic's, and stays out of the project. */
export const BUILT_IN_LINES = `dataviz update-config keybindings-help code-review simplify fewer-permission-prompts loop
  claude-api workflow-authoring run plugin-authoring init security-review`
  .split(/\s+/)
  .map((name) => `- ${name}: Built in, and called ${name}.`);

/** Makes every file of a tree older than any transcript, so that only what a test then writes has changed since. */
export function age(tree) {
  const past = new Date(Date.now() - 2000 * HOUR_MS);
  for (const file of ['', ...fs.readdirSync(tree.root, { recursive: true })])
    fs.lutimesSync(tree.path(file), past, past);
}

/** Writes a transcript in Claude Code's form, in which `lines` were sent, and returns its path. */
export function writeTranscript(
  tree,
  lines,
  { name = 'one', hoursAgo = 1, model = 'claude-opus-5-6', filler = '', ...facts } = {},
) {
  const timestamp = new Date(Date.now() - hoursAgo * HOUR_MS).toISOString();
  const shared = { cwd: tree.project, version: '2.1.358', isSidechain: false, timestamp, ...facts };
  const names = lines.map((line) => /^- (\S+?)(: | \(|$)/.exec(line)[1]);
  const records = [
    { ...shared, type: 'user', message: { content: `A private conversation. ${filler}` } },
    { ...shared, attachment: { type: 'skill_listing', content: lines.join('\n'), names, isInitial: true } },
    { ...shared, type: 'assistant', requestedModel: model },
  ];
  const file = path.join(tree.home, '.claude/projects', tree.project.replace(/[^a-z0-9]/gi, '-'), `${name}.jsonl`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  return file;
}
