import fs from 'node:fs';
import path from 'node:path';
import { requestOf, skillsIn, stringsIn } from './request.js';

const list = async ({ start }) => JSON.parse((await start(['skill', 'list', '--json']).ended).stdout);

/** It reports a folder, which for a command is the whole commands folder. */
function fileIn(folder, name) {
  const file = ['SKILL.md', `${name}.md`].map((base) => path.join(folder, base)).find(fs.existsSync);
  if (file || path.basename(folder) !== 'commands') return file ?? folder;
  const commands = fs.readdirSync(folder).filter((base) => base.endsWith('.md'));
  const hasName = (command) => fs.readFileSync(command, 'utf8').includes(`\nname: ${name}\n`);
  return commands.map((base) => path.join(folder, base)).find(hasName) ?? folder;
}

export const copilot = {
  binary: `@github/copilot-linux-${process.arch}/copilot`,
  list,
  async observe(session) {
    const skills = await list(session);
    const variables = {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${session.url}/v1`,
      COPILOT_MODEL: 'gpt-4.1',
    };
    const request = await requestOf(session.start(['--prompt', 'hello'], { variables }), session.request);
    const sent = new Map(skillsIn(request).map(({ name, description }) => [name, description]));
    const overBudget = /^Additional skills available .*?: (.*?)(?:\.{3} and \d+ more)?$/m.exec(
      stringsIn(request).join('\n'),
    );
    for (const name of overBudget?.[1].split(', ') ?? []) sent.set(name, '');
    return skills
      .filter(({ enabled }) => enabled)
      .map(({ name, path: folder }) => ({ name, file: fileIn(folder, name), description: sent.get(name) ?? null }));
  },
};
