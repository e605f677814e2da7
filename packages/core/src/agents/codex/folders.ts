import { resolvePath } from '../../base/paths.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

export const codexHome = ({ home, env }: UserPlaces): string => resolvePath(home, env.CODEX_HOME || '.codex');

/** Where Codex unpacks the skills that come with it. */
export const bundledFolder = (machine: UserPlaces): string => `${codexHome(machine)}/skills/.system`;

export const OWN_FOLDER = '.codex/skills';
export const SHARED_FOLDER = '.agents/skills';

export const codexFolders: SkillFolders = {
  id: 'codex',
  signs: (machine) =>
    ['config.toml', 'auth.json', 'sessions', 'skills/.system'].map((name) => `${codexHome(machine)}/${name}`),
  personal: (machine) => [`${codexHome(machine)}/skills`, `${machine.home}/.agents/skills`],
  project: [SHARED_FOLDER, OWN_FOLDER],
};
