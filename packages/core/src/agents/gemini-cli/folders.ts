import { resolvePath } from '../../base/paths.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

const homeOf = ({ home, env }: UserPlaces): string => resolvePath(home, env.GEMINI_CLI_HOME || '.');

export const geminiHome = (machine: UserPlaces): string => `${homeOf(machine)}/.gemini`;

/** Each folder in it can hold a `skills` folder. */
export const extensionsFolder = (machine: UserPlaces): string => `${geminiHome(machine)}/extensions`;

export const geminiFolders: SkillFolders = {
  id: 'gemini',
  signs: (machine) =>
    ['settings.json', 'trustedFolders.json', 'installation_id'].map((name) => `${geminiHome(machine)}/${name}`),
  personal: (machine) => [
    `${homeOf(machine)}/.agents/skills`,
    `${geminiHome(machine)}/skills`,
    extensionsFolder(machine),
  ],
  project: ['.agents/skills', '.gemini/skills'],
};
