import fs from 'node:fs';
import os from 'node:os';
import { parentOf } from '@skillscope/core';
import { canonicalPath, machineOf, type Request, Workspace } from '@skillscope/disk';
import { AGENT_FILES, AGENT_LINKS } from './agents.ts';
import { configFiles } from './config.ts';
import { packFiles } from './packs.ts';
import { LINKS, SKILL_FILES } from './skills.ts';
import { transcriptFiles } from './transcripts.ts';

/** Writes the example setup to a folder that is removed on exit. It reads no user files or environment variables. */
export function createDemo(): { workspace: Workspace; request: Request } {
  const root = canonicalPath(fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/skillscope-demo-`)));
  process.once('exit', () => fs.rmSync(root, { recursive: true, force: true }));

  const home = `${root}/home`;
  for (const [name, text] of Object.entries({
    ...SKILL_FILES,
    ...AGENT_FILES,
    ...configFiles(home),
    ...packFiles(home),
    ...transcriptFiles(home),
  })) {
    fs.mkdirSync(parentOf(`${home}/${name}`), { recursive: true });
    fs.writeFileSync(`${home}/${name}`, text);
  }
  // Windows lets any user create a junction. Other platforms ignore the link type.
  for (const [name, target] of Object.entries({ ...LINKS, ...AGENT_LINKS })) {
    fs.mkdirSync(parentOf(`${home}/${name}`), { recursive: true });
    fs.symlinkSync(`${home}/${target}`, `${home}/${name}`, 'junction');
  }

  const workspace = new Workspace({ ...machineOf({}, home, `${home}/managed`), isDemo: true }, `${root}/data`);
  return { workspace, request: { project: `${home}/work/shop`, addedDirs: [`${home}/work/cli`] } };
}
