import { type Inventory, type Open, resolve, takeSnapshot, withFolder } from '@skillscope/core';
import { PreviewFiles } from './files/preview-files.ts';
import { type Request, scenarioOf } from './request.ts';
import type { Workspace } from './workspace.ts';

/** The inventory if a file held this text. */
export function inventoryWithText(workspace: Workspace, request: Request, file: string, text: string): Inventory {
  const preview = new PreviewFiles(workspace.files);
  preview.write(workspace.files.open(file).real, Buffer.from(text));
  return workspace.inventory(request, preview.open);
}

/** The inventory if what is in this folder were installed too. */
export function inventoryWithFolder(
  { files, machine }: Workspace,
  request: Request,
  folder: string,
  open: Open = files.open,
): Inventory {
  const scenario = scenarioOf(files.open, request);
  return resolve(withFolder(takeSnapshot(open, machine, scenario), open(folder), open), scenario);
}
