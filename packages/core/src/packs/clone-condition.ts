import { groupBy } from '../base/collections.ts';
import type { Open } from '../base/entry.ts';
import { remoteOf } from '../base/git-config.ts';
import { gitIgnoreOf } from '../base/git-ignore.ts';
import { trackedFiles } from '../base/git-index.ts';
import { fetchedAhead } from '../base/git-refs.ts';
import { isMarkdown, relativeInside } from '../base/paths.ts';
import { findRepository } from '../base/repository.ts';
import { TEXT_FILE } from '../base/text.ts';
import { type Visit, walk } from '../base/walk.ts';
import type { Machine } from '../model/machine.ts';
import { type Condition, known, UNREADABLE, unknown } from './condition.ts';
import { isBlob } from './git-ids.ts';
import { type HashReader, isLeftover, LINE_END_FORMS } from './installed-files.ts';
import type { PackSkill } from './pack.ts';
import { shortCommit } from './source-names.ts';

const MAX_ENTRIES = 20_000;

/** Compares with git's index, so a change that is staged or committed does not count as an edit. */
export function cloneComparer(reader: HashReader, machine: Machine, root: string): (skill: PackSkill) => Condition {
  const { open, bytesOf, createHash } = reader;
  const repository = findRepository(open, root);
  const tracked = repository ? trackedFiles(open, repository) : new Map<string, string>();
  const isIgnored = gitIgnoreOf(open, machine, repository);
  const skillFolders = new Set([...tracked.keys()].filter((path) => /(^|\/)SKILL\.md$/.test(path)).map(folderOf));
  /** A file belongs to the innermost skill around it. */
  const ownerOf = (path: string): string => {
    const folder = folderOf(path);
    return folder === '' || skillFolders.has(folder) ? folder : ownerOf(folder);
  };
  const byOwner = groupBy(tracked.keys(), ownerOf);

  function differs(path: string): boolean | undefined {
    const entry = open(`${root}/${path}`);
    // These are links and submodules.
    if (entry.isLink || entry.type === 'directory') return false;
    if (entry.type === 'missing') return true;
    const bytes = entry.type === 'file' ? bytesOf(entry) : undefined;
    return bytes && !LINE_END_FORMS.some((form) => isBlob(createHash, form(bytes), tracked.get(path) ?? ''));
  }

  function hasAddedFile(folder: string): boolean {
    const inClone = (path: string): string => (folder ? `${folder}/${path}` : path);
    const enters = ({ entry, path }: Visit): boolean =>
      !entry.isLink &&
      !isIgnored(`${entry.path}/`) &&
      !tracked.has(inClone(path)) &&
      entry.child('SKILL.md').type === 'missing';
    let seen = 0;
    for (const { entry, path } of walk(open(`${root}/${folder}`), { enters })) {
      if (++seen > MAX_ENTRIES) break;
      const isAdded = entry.type === 'file' && entry.name !== '.git' && !tracked.has(inClone(path));
      if (isAdded && !isLeftover(path) && !isIgnored(entry.path)) return true;
    }
    return false;
  }

  const usesFilters = [...tracked.keys()]
    .filter((path) => path.endsWith('.gitattributes'))
    .some((path) =>
      /\s(filter=|ident\b|working-tree-encoding=)/.test(open(`${root}/${path}`).read(TEXT_FILE).value ?? ''),
    );

  return ({ real }) => {
    const file = relativeInside(root, real) ?? '';
    if (!tracked.has(file)) return unknown('The clone’s index does not have this file.');
    const folder = /(^|\/)SKILL\.md$/.test(file) ? folderOf(file) : undefined;
    const paths = folder === undefined ? [file] : (byOwner.get(folder) ?? []);
    const changed = paths.filter((path) => differs(path) !== false);
    if (changed.length === 0) return known(folder !== undefined && hasAddedFile(folder));
    if (usesFilters && !changed.some(isMarkdown)) return unknown('Git changes some of the clone’s files on checkout.');
    return changed.some(differs) ? known(true) : UNREADABLE;
  };
}

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export function cloneBehind(open: Open, root: string): string | null {
  const repository = findRepository(open, root);
  const remote = repository && remoteOf(open, repository);
  const commit = remote && fetchedAhead(open, repository, remote.name);
  return commit ? `Git has fetched ${shortCommit(commit)}, which is newer. Run git pull in the clone.` : null;
}
