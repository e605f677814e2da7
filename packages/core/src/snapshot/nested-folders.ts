import type { Entry, Open } from '../files/entry.ts';
import { lineage, parentOf, relativeInside } from '../files/paths.ts';
import type { IsIgnored } from './git-ignore.ts';
import type { Survey } from './skill-file.ts';

const MAX_SEARCHED_FOLDERS = 3000;

/** The folders below the start directory that hold `.claude`, nearest first, as far as a bounded search goes. */
export function searchNestedFolders(survey: Survey, start: Entry, isIgnored: IsIgnored): string[] {
  const found: string[] = [];
  const queue = [start];
  for (const [index, folder] of queue.entries()) {
    if (index === MAX_SEARCHED_FOLDERS) {
      const message = 'The search for nested skills stopped after 3,000 folders. Name a file in play to look deeper.';
      survey.problems.push({ severity: 'note', file: start.path, message });
      break;
    }
    if (folder !== start && isIgnored(`${folder.path}/`)) continue;
    for (const inner of folder.subfolders()) {
      if (inner.name === '.claude' && folder !== start) found.push(folder.path);
      if (!inner.name.startsWith('.') && inner.name !== 'node_modules') queue.push(inner);
    }
  }
  return found;
}

/** The folders that Claude Code itself looks in: those between the start directory and each file that it reads. */
export function foldersOnTheWay(open: Open, start: string, filesInPlay: string[]): string[] {
  return filesInPlay
    .flatMap((file) => lineage(parentOf(file)).reverse())
    .filter((folder) => relativeInside(start, folder) && open(folder).child('.claude').type === 'directory');
}
