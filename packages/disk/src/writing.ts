// These are not methods of the workspace, so that a command that only reads loads none of the writer.
import { createHash } from 'node:crypto';
import type { Inventory, Planner } from '@skillscope/core';
import { previewFilesOf } from './changes/preview-files-of.ts';
import { Writer } from './changes/writer.ts';
import { FileCache } from './files/file-cache.ts';
import type { Workspace } from './workspace.ts';

const writers = new WeakMap<Workspace, Writer>();

export function writerOf(workspace: Workspace): Writer {
  const writer = writers.get(workspace) ?? new Writer(workspace.dataDir, workspace.machine.configDir);
  writers.set(workspace, writer);
  return writer;
}

/** Plans read whole files through a separate cache, so that those files are neither kept nor watched. */
export function plannerFor(workspace: Workspace, inventory: Inventory): Omit<Planner, 'confirmedPath'> {
  const { files, dataDir } = workspace;
  return {
    inventory,
    open: new FileCache().open,
    dataDir,
    now: Date.now(),
    createHash,
    openAfter: (operations) => (operations.length > 0 ? previewFilesOf(files, operations) : files).open,
    assertWritable: (operations) => writerOf(workspace).assertWritable({ operations }),
  };
}
