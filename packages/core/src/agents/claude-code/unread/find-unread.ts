import type { Open } from '../../../base/entry.ts';
import { parentOf } from '../../../base/paths.ts';
import type { Skill } from '../../../model/inventory.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import {
  searchClaudeFolders,
  searchLookalikes,
  searchOtherAgents,
  searchSkillsFolders,
  searchTrees,
} from './near-misses.ts';
import {
  checkPolicyFolder,
  searchAboveRepository,
  searchAdditionalDirectories,
  searchInventedSettings,
  searchKnownProjects,
  searchMainCheckout,
} from './other-directories.ts';
import { searchPlugins } from './plugin-files.ts';
import { Search } from './search.ts';
import type { SearchResult } from './unread-skill.ts';

const QUICK_STEPS = [
  searchPlugins,
  searchSkillsFolders,
  searchClaudeFolders,
  searchLookalikes,
  searchMainCheckout,
  searchAdditionalDirectories,
  checkPolicyFolder,
];
const COSTLY_STEPS = [
  searchAboveRepository,
  searchOtherAgents,
  searchTrees,
  searchKnownProjects,
  searchInventedSettings,
];
const ALL_STEPS = [...QUICK_STEPS, ...COSTLY_STEPS];

/** Finds the files that look like skills where Claude Code does not read. No snapshot waits for this. */
export function findUnread(open: Open, snapshot: Snapshot, depth: 'quick' | 'full'): SearchResult {
  const search = new Search(open, snapshot, depth === 'quick');
  for (const step of depth === 'quick' ? QUICK_STEPS : ALL_STEPS) step(search);
  return search.result;
}

/** Gives a function that opens what a full search will open of one skill, so that a caching `open` has it by then. */
function readingAhead(open: Open, snapshot: Snapshot): (skill: Skill) => void {
  const search = new Search(open, snapshot, false);
  return ({ file, kind, scope }) => {
    if (file === null) return;
    const { path } = open(file);
    if (kind !== 'skill') return;
    const folder = open(parentOf(path));
    search.skillsBelow(folder);
    // The walk of a plugin or of the repository starts further up, and asks only for subfolders here.
    if (scope !== 'personal') folder.subfolders();
  };
}

/**
 * A full search as many short tasks, to be done in order. Most of the time goes into the folders of the skills
 * themselves, so each of those is read by a task of its own.
 */
export function searchInTasks(
  open: Open,
  snapshot: Snapshot,
  skills: Skill[],
): { tasks: (() => void)[]; result: SearchResult } {
  const search = new Search(open, snapshot, false);
  const readAhead = readingAhead(open, snapshot);
  const tasks = [...skills.map((skill) => () => readAhead(skill)), ...ALL_STEPS.map((step) => () => step(search))];
  return { tasks, result: search.result };
}
