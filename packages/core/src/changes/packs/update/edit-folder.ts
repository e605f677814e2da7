// Turns an installed folder into its next version in place, so that all else in it stays as it is.
import { pathAndParents } from '../../../base/paths.ts';
import type { Move, Operation } from '../../../model/change.ts';
import type { Planner } from '../../planner.ts';
import { writeText } from '../../write-text.ts';
import { installFiles } from '../install-files.ts';
import { type FolderContent, isSameFile, textOfFile } from './merge-folders.ts';

interface FolderEdit {
  /** A real path. */
  folder: string;
  mine: FolderContent;
  after: FolderContent;
  /** A free path in the data directory, where new files wait and old ones stay for undo. */
  store: string;
}

/** A text is edited, which keeps its mode and lets undo work around later edits. Anything else is moved. */
export function editFolder({ open, createHash }: Planner, { folder, mine, after, store }: FolderEdit): Operation[] {
  const edits: Operation[] = [];
  const going = [...mine.keys()].filter((path) => !after.has(path));
  const coming: FolderContent = new Map();
  for (const [path, file] of after) {
    const old = mine.get(path);
    if (old && isSameFile(old, file)) continue;
    const [before, text] = old?.isExecutable === file.isExecutable ? [old, file].map(textOfFile) : [];
    if (before !== undefined && text !== undefined) edits.push(...writeText(`${folder}/${path}`, before, text));
    else {
      if (old) going.push(path);
      coming.set(path, file);
    }
  }

  // A folder that is left without files goes whole, and so does an empty one whose place a file takes.
  const stayingFolders = new Set([...after.keys()].flatMap((path) => placesOf(path).slice(0, -1)));
  const outermost = (path: string): string => placesOf(path).find((place) => !stayingFolders.has(place)) ?? path;
  const inTheWay = [...coming.keys()].filter((path) => open(`${folder}/${path}`).type === 'directory');
  const move = (from: string, to: string): Move => ({ type: 'move', from, to, relinks: [] });
  // These are no version of the source, so they are kept under a name that no content has.
  const name = createHash('sha256');
  name.update(store);
  return [
    ...(coming.size > 0 ? [installFiles(createHash, `${store}/new`, coming, name.digest('hex'))] : []),
    ...[...new Set([...going, ...inTheWay].map(outermost))].map((path) =>
      move(`${folder}/${path}`, `${store}/old/${path}`),
    ),
    ...[...coming.keys()].map((path) => move(`${store}/new/${path}`, `${folder}/${path}`)),
    ...edits,
  ];
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
const placesOf = (path: string): string[] =>
  pathAndParents(`/${path}`)
    .slice(0, -1)
    .map((place) => place.slice(1))
    .reverse();
