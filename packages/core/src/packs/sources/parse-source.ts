import { cannotRead, type Entry, type Open } from '../../base/entry.ts';
import { expandHome, isAbsolute, isWithin, parentOf, resolvePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Source } from '../../model/pack.ts';
import type { LockEntry, LockFile } from '../lock-files.ts';
import { gitSource, parseGitSource } from './git-source.ts';

const isZipName = (path: string): boolean => /\.(zip|skill)$/i.test(path);

export const fileUrlOf = (path: string): string =>
  `file://${path.startsWith('/') ? '' : '/'}${path.replace(/[%#?]/g, encodeURIComponent)}`;

const isBareRepository = (folder: Entry): boolean =>
  folder.child('HEAD').type === 'file' && folder.child('objects').type === 'directory';

/** What the user means by `typed`. `a/b` is a folder if there is one in `cwd`, and otherwise is on GitHub. */
export function parseSource(open: Open, typed: string, { cwd, home }: { cwd: string; home: string }): Source {
  const text = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (text === '' || /^[a-z][\w+.-]+:/i.test(text)) return parseGitSource(text);

  const at = (path: string): Entry => open(resolvePath(cwd, expandHome(path, home)));
  const hash = at(text).type === 'missing' ? text.lastIndexOf('#') : -1;
  const [path, fragment] = hash > 0 ? [text.slice(0, hash), text.slice(hash)] : [text, ''];
  const entry = at(path);
  if (entry.type === 'directory')
    return fragment.length > 1 || isBareRepository(entry)
      ? parseGitSource(fileUrlOf(entry.path) + fragment)
      : { kind: 'folder', path: entry.path };
  if (entry.type === 'file' && entry.name === 'SKILL.md') return { kind: 'folder', path: parentOf(entry.path) };
  if (entry.type === 'file' && isZipName(path) && !fragment) return { kind: 'zip', path: entry.path };
  if (entry.type === 'file' || entry.type === 'special')
    throw new Refusal(`${entry.path}${fragment} is not a folder, a .skill file or a .zip file.`);
  if (isAbsolute(path) || /^(\.\.?|~)([/\\]|$)/.test(path) || isZipName(path))
    throw new Refusal(cannotRead(entry.path, entry.fault ?? { code: 'missing' }));
  return parseGitSource(text);
}

/** Where a lock entry's skill came from. Throws a `Refusal` if Skillscope cannot or may not fetch from there. */
export function sourceOfLockEntry(
  { directory }: Pick<LockFile, 'directory'>,
  { name, source, sourceType, sourceUrl, ref }: LockEntry,
): Source {
  if (source === '' && !sourceUrl) throw new Refusal(`The lock file names no source for ${name}.`);
  if (sourceType === 'local') {
    const path = resolvePath(directory, source);
    return { kind: isZipName(path) ? 'zip' : 'folder', path };
  }
  if (!['github', 'gitlab', 'git'].includes(sourceType))
    throw new Refusal(`${name} has a source of the type "${sourceType}", which Skillscope cannot fetch.`);
  const address = sourceUrl || (sourceType === 'gitlab' && !source.includes(':') ? `gitlab:${source}` : source);
  const parsed = parseGitSource(address);
  return gitSource({ ...parsed, ref: ref ?? parsed.ref });
}

/**
 * The real path that a project's lock file would have Skillscope read outside that project. Whoever wrote the lock file
 * chose it, so a preview must show it.
 */
export function pathOutsideProject(
  open: Open,
  { scope, directory }: Pick<LockFile, 'scope' | 'directory'>,
  source: Source,
): string | undefined {
  const path = source.kind === 'git' ? pathOfFileUrl(source.url) : source.path;
  if (scope !== 'project' || path === undefined) return undefined;
  const { real } = open(path);
  return isWithin(open(directory).real, real) ? undefined : real;
}

function pathOfFileUrl(url: string): string | undefined {
  const encoded = /^file:\/\/(?:\/(?=[a-z]:))?(.*)$/i.exec(url)?.[1];
  return encoded?.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), (digits) => Number.parseInt(digits, 16))),
  );
}

/** A source as it is shown, and can be typed again. */
export const sourceLabel = (source: Source): string =>
  source.kind === 'git' ? `${source.lockName}${source.ref ? `#${source.ref}` : ''}` : source.path;
