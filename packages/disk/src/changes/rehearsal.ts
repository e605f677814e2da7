import { applySplices, type Operation } from '@skillscope/core';
import { Draft } from '../files/draft.ts';
import type { FileCache } from '../files/file-cache.ts';
import { linksOf } from './move.ts';
import { prepareSetKeys, type Upcoming } from './set-keys.ts';

/** Applies operations in memory, with the very bytes that applying them for real would write. */
export function draftOf(files: FileCache, operations: Operation[]): Draft {
  const draft = new Draft(files);
  const upcoming: Upcoming = new Map();
  for (const operation of operations) {
    if (operation.type === 'set-keys') draft.write(operation.file, prepareSetKeys(operation, upcoming).content);
    else if (operation.type !== 'write-text') {
      draft.copy(operation.from, operation.to);
      if (operation.type === 'move') draft.remove(operation.from);
      for (const [index, link] of linksOf(operation, operation.to).entries())
        draft.link(link, operation.relinks[index]?.to ?? '');
    } else if (operation.removes) draft.remove(operation.file);
    else draft.write(operation.file, Buffer.from(applySplices(operation.before ?? '', operation.splices)));
  }
  return draft;
}
