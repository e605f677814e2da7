import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { requestOf, skillsIn } from './request.js';

/** Starts its server, which answers many questions for the price of one start. */
async function serve({ start, url }) {
  const provider = {
    stub: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { stub: {} } },
  };
  const started = start(['serve'], { variables: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider }) } });
  const [, address] = await started.printed(/listening on (http:\S+)\n/);
  async function call(route, body) {
    const post = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await fetch(address + route, post);
    const answer = await response.text();
    if (!response.ok) throw new Error(`${route}: ${answer}`);
    return answer && JSON.parse(answer);
  }
  return { started, call };
}

/**
 * Of several files with one name it keeps whichever it reads last, which varies from run to run.
 * Emptying each round's winners until none is left finds every file that can win.
 */
async function possibleWinners(call, { root, isInTree }) {
  const files = execFileSync('find', [root, '-type', 'f', '-name', 'SKILL.md', '-print0']).toString().split('\0');
  const originals = new Map(files.filter(Boolean).map((file) => [file, fs.readFileSync(file)]));
  const found = [];
  for (;;) {
    const winners = (await call('/skill')).filter(({ location }) => isInTree(location));
    if (winners.length === 0) break;
    found.push(...winners);
    // One process repairs the same faulty text only once, so each round gets other text.
    for (const file of originals.keys()) fs.appendFileSync(file, '\n');
    for (const { location } of winners) fs.truncateSync(location);
    await call('/instance/dispose', {});
  }
  for (const [file, bytes] of originals) fs.writeFileSync(file, bytes);
  return found;
}

export const opencode = {
  binary: `opencode-linux-${process.arch}/bin/opencode`,
  variables: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
  badSettings: /is not valid JSON|Configuration is invalid|Config\w+Error/,
  list: async ({ start }) => JSON.parse((await start(['debug', 'skill']).ended).stdout),
  async observe(session) {
    const { started, call } = await serve(session);
    const { id } = await call('/session', { title: 'hello' });
    const model = { providerID: 'stub', modelID: 'stub' };
    await call(`/session/${id}/prompt_async`, { model, parts: [{ type: 'text', text: 'hello' }] });
    const sent = new Map(skillsIn(await requestOf(started, session.request)).map((skill) => [skill.name, skill]));
    const found = await possibleWinners(call, session);
    return found
      .filter(({ name, description }) => typeof description !== 'string' || sent.has(name))
      .map(({ name, location: file, description = null }) => {
        const race = found.some((other) => other.name === name && other.location !== file);
        if (race) return { name, file, description, race };
        return { name, file, description: sent.get(name)?.description ?? description };
      });
  },
};
