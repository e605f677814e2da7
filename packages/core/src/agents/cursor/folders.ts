import type { SkillFolders } from '../../model/skill-folders.ts';

/** These come from Cursor's documentation and were not observed. */
const FOLDERS = ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills'];

export const cursorFolders: SkillFolders = {
  id: 'cursor',
  signs: ({ home }) =>
    ['argv.json', 'cli-config.json', 'mcp.json', 'extensions'].map((name) => `${home}/.cursor/${name}`),
  personal: ({ home }) => FOLDERS.map((folder) => `${home}/${folder}`),
  project: FOLDERS,
};
