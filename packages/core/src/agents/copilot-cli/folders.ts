import { resolvePath } from '../../base/paths.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

export const copilotHome = ({ home, env }: UserPlaces): string => resolvePath(home, env.COPILOT_HOME || '.copilot');

export const COMMANDS_FOLDER = '.claude/commands';

export const copilotFolders: SkillFolders = {
  id: 'copilot',
  signs: (machine) =>
    ['config.json', 'settings.json', 'session-state'].map((name) => `${copilotHome(machine)}/${name}`),
  personal: (machine) => [
    `${copilotHome(machine)}/skills`,
    ...(copilotHome(machine) === `${machine.home}/.copilot` ? [`${machine.home}/.agents/skills`] : []),
    ...(machine.env.COPILOT_SKILLS_DIRS ?? '').split(',').flatMap((folder) => folder.trim() || []),
  ],
  project: ['.github/skills', '.agents/skills', '.claude/skills', COMMANDS_FOLDER],
};
