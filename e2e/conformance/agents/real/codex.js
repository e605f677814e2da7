import fs from 'node:fs';
import { stringsIn } from './request.js';

const CALLS = [
  { id: 1, method: 'initialize', params: { clientInfo: { name: 'recorder', version: '1' } } },
  { id: 2, method: 'skills/list', params: {} },
];

/** Codex has no list command, so this asks its app server. */
async function list({ start }) {
  const input = CALLS.map((call) => `${JSON.stringify(call)}\n`).join('');
  const [answer] = await start(['app-server'], { input }).printed(/^\{"id":2,[^\n]*\n/m);
  return JSON.parse(answer).result.data[0].skills;
}

/** Each line of the model's list, by the real file that it names. */
async function linesByFile({ start }) {
  const { stdout, stderr } = await start(['debug', 'prompt-input']).ended;
  if (!stdout) throw new Error(stderr);
  const prompt = stringsIn(JSON.parse(stdout)).find((piece) => piece.startsWith('<skills_instructions>')) ?? '';
  const roots = new Map([...prompt.matchAll(/^- `(r\d+)` = `(.*)`$/gm)].map(([, alias, root]) => [alias, root]));
  const realFile = (file) => fs.realpathSync(file.replace(/^r\d+/, (alias) => roots.get(alias)));
  return new Map([...prompt.matchAll(/^- (.*) \(file: (.*)\)$/gm)].map(([, line, file]) => [realFile(file), line]));
}

export const codex = {
  binary: `@openai/codex-linux-${process.arch}/vendor/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-unknown-linux-musl/bin/codex`,
  badSettings: /^Error: .*config\.toml:\d+/m,
  list,
  async observe(session) {
    const lines = await linesByFile(session);
    return (await list(session))
      .filter(({ enabled, scope }) => enabled && scope !== 'system')
      .map(({ name, path: file }) => ({ name, file, description: lines.get(file)?.slice(name.length + 2) ?? null }));
  },
};
