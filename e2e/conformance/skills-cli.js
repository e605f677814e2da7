import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { installSkillsCli, offline } from '../support/skills-cli.js';

const DRIVER = fileURLToPath(new URL('skills-cli-driver.js', import.meta.url));

/** Whether Skillscope and the published `skills` CLI can each work on what the other installed. */
export function checkSkillsCli(_claude, write) {
  const { node, cli } = installSkillsCli();
  const command = offline(node, DRIVER, cli, ...(write ? ['--write'] : []));
  return spawnSync(...command, { stdio: 'inherit', env: { PATH: process.env.PATH } }).status === 0;
}
