import { applySplices, type Operation } from '@skillscope/core';
import type { FileCache } from '../files/file-cache.ts';
import { PreviewFiles } from '../files/preview-files.ts';
import { editedLock } from './edit-lock.ts';
import { PlannedFiles } from './planned-files.ts';
import { prepareSetKeys } from './set-keys.ts';
import { prepareSetSwitches } from './set-switches.ts';

/** Applies operations in memory, with the same bytes that applying them for real would write. */
export function previewFilesOf(files: FileCache, operations: Operation[]): PreviewFiles {
  const preview = new PreviewFiles(files);
  const planned = new PlannedFiles();
  for (const operation of operations) {
    if (operation.type === 'set-keys') preview.write(operation.file, prepareSetKeys(operation, planned).content);
    else if (operation.type === 'edit-lock') preview.write(operation.file, editedLock(operation, planned).content);
    else if (operation.type === 'set-switches')
      preview.write(operation.file, prepareSetSwitches(operation, planned).content);
    else if (operation.type === 'install') preview.install(operation.file, operation.files);
    else if (operation.type === 'link') preview.link(operation.file, operation.target);
    else if (operation.type !== 'write-text') preview.move(operation);
    else if (operation.removes) preview.remove(operation.file);
    else preview.write(operation.file, Buffer.from(applySplices(operation.before ?? '', operation.splices)));
  }
  return preview;
}
