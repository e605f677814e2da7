import type { Open } from '../../base/entry.ts';
import { joinPath, pathAndParents, resolvePath } from '../../base/paths.ts';
import type { Root } from './search.ts';

/** The start directory and its parents, up to the nearest that holds a marker. Undefined if none does. */
export function upToMarker(open: Open, start: string, markers = ['.git']): string[] | undefined {
  const directories = pathAndParents(start);
  const top = directories.findIndex((path) => markers.some((marker) => open(path).child(marker).type !== 'missing'));
  return top < 0 ? undefined : directories.slice(0, top + 1);
}

export const personalRoots = (paths: string[], start: string): Root[] =>
  paths.map((path) => ({ path: resolvePath(start, path), scope: 'personal' }));

/** Each folder in every directory, before the next folder begins. */
export const projectRoots = (folders: string[], directories: string[]): Root[] =>
  folders.flatMap((folder) =>
    directories.map((directory) => ({ path: joinPath(directory, folder), scope: 'project' })),
  );

/** Keeps the first place of each folder. A folder of the home stays personal when a project's search reaches it too. */
export function distinctRoots(roots: Root[]): Root[] {
  const distinct = new Map<string, Root>();
  for (const root of roots) if (distinct.get(root.path)?.scope !== 'personal') distinct.set(root.path, root);
  return [...distinct.values()];
}

export const pathsOf = (roots: Root[]): string[] => roots.map(({ path }) => path);
