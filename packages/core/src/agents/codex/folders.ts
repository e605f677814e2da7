import { resolvePath } from '../../base/paths.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

export const codexHome = ({ home, env }: UserPlaces): string => resolvePath(home, env.CODEX_HOME || '.codex');

/** Where Codex unpacks the skills that come with it. */
export const bundledFolder = (machine: UserPlaces): string => `${codexHome(machine)}/skills/.system`;

export const codexFolders: SkillFolders = {
  id: 'codex',
  signs: (machine) =>
    ['config.toml', 'auth.json', 'sessions', 'skills/.system'].map((name) => `${codexHome(machine)}/${name}`),
  personal: (machine) => [`${codexHome(machine)}/skills`, `${machine.home}/.agents/skills`],
  project: ['.agents/skills', '.codex/skills'],
};
