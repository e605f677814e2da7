import { resolvePath } from '../../base/paths.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

export const opencodeHome = ({ home, env }: UserPlaces): string =>
  `${resolvePath(home, env.XDG_CONFIG_HOME || '.config')}/opencode`;

/** The folders that hold settings and skills as a project's `.opencode` does. */
export const extraHomes = ({ home, env }: UserPlaces): string[] => [
  `${home}/.opencode`,
  ...(env.OPENCODE_CONFIG_DIR ? [resolvePath(home, env.OPENCODE_CONFIG_DIR)] : []),
];

export const opencodeFolders: SkillFolders = {
  id: 'opencode',
  signs: (machine) => [
    ...['opencode.json', 'opencode.jsonc'].map((name) => `${opencodeHome(machine)}/${name}`),
    `${resolvePath(machine.home, machine.env.XDG_DATA_HOME || '.local/share')}/opencode`,
  ],
  personal: (machine) => [
    `${machine.home}/.claude/skills`,
    `${machine.home}/.agents/skills`,
    ...[opencodeHome(machine), ...extraHomes(machine)].flatMap((folder) => [`${folder}/skill`, `${folder}/skills`]),
  ],
  project: ['.claude/skills', '.agents/skills', '.opencode/skill', '.opencode/skills'],
};
