import type { Open } from '../base/entry.ts';
import type { SkillFolders, UserPlaces } from '../model/skill-folders.ts';
import { codexFolders } from './codex/folders.ts';
import { copilotFolders } from './copilot-cli/folders.ts';
import { cursorFolders } from './cursor/folders.ts';
import { geminiFolders } from './gemini-cli/folders.ts';
import { opencodeFolders } from './opencode/folders.ts';
import { hasSigns } from './shared/signs.ts';

export const OTHER_AGENTS_FOLDERS: SkillFolders[] = [
  codexFolders,
  geminiFolders,
  copilotFolders,
  opencodeFolders,
  cursorFolders,
];

/** The other agents that this user has. It costs a few stats, and loads none of their rules. */
export const foundAgentIds = (open: Open, machine: UserPlaces): SkillFolders['id'][] =>
  OTHER_AGENTS_FOLDERS.filter((folders) => hasSigns(folders, open, machine)).map(({ id }) => id);
