import { cannotRead, type Entry, type Format } from '../../base/entry.ts';
import { parentOf, relativePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { CreateLink, FileContents, Install } from '../../model/change.ts';
import { type CreateHash, contentHash } from '../../packs/content-hash.ts';

const WHOLE_FILE: Format<Uint8Array> = { maxBytes: 2 ** 30, parse: (bytes) => new Uint8Array(bytes) };

/** Reads the files once, so that what is previewed, hashed and installed are the same bytes. */
export const readContents = (files: Iterable<[string, Entry]>): FileContents =>
  new Map(
    Array.from(files, ([path, file]) => {
      const { value, fault } = file.read(WHOLE_FILE);
      if (fault) throw new Refusal(cannotRead(file.path, fault));
      return [path, { bytes: value, isExecutable: file.isExecutable }];
    }),
  );

export const hashOfContents = (createHash: CreateHash, files: FileContents): string =>
  contentHash(createHash, new Map([...files].map(([path, { bytes }]) => [path, bytes])));

/** `lockHash` is the hash in the skill's lock entry, where these are the files that it stands for. */
export function installFiles(createHash: CreateHash, place: string, files: FileContents, lockHash?: string): Install {
  const hash = hashOfContents(createHash, files);
  return { type: 'install', file: place, files, hash, keptAs: lockHash ?? hash };
}

/** A relative link, which still works when the project or the home moves. Both paths have real parents. */
export const linkTo = (folder: string, place: string): CreateLink => ({
  type: 'link',
  file: place,
  target: relativePath(parentOf(place), folder),
});
