import { type Entry, type Inventory, isWithin, type Open, parentOf, Refusal } from '@skillscope/core';
import { absolutePath } from './files/system-paths.ts';
import { inventoryWithFolder } from './inventory-with.ts';
import type { Request } from './request.ts';
import type { Workspace } from './workspace.ts';

/** What a check looks at: the whole setup, or one folder or file as if it were installed in that setup. */
export interface CheckTarget {
  /** The real path of the folder or file. */
  path: string | undefined;
  request: Request;
  holds(file: string | null): boolean;
  inventoryIn(workspace: Workspace, open: Open): Inventory;
}

export function checkTargetOf(open: Open, given: Request, target: string | undefined): CheckTarget {
  const entry = target === undefined ? undefined : open(open(absolutePath(target)).real);
  if (entry && entry.type !== 'directory' && entry.type !== 'file')
    throw new Refusal(`Cannot check ${target}: it does not exist.`);
  const folder = entry?.type === 'file' ? open(parentOf(entry.path)) : entry;
  const dotClaude = folder && dotClaudeOf(folder);
  const request = { ...given, project: dotClaude ? parentOf(dotClaude) : given.project };
  return {
    path: entry?.path,
    request,
    holds: (file) => file !== null && (!entry || isWithin(entry.path, file)),
    inventoryIn: (workspace, files) =>
      entry ? inventoryWithFolder(workspace, request, entry.path, files) : workspace.inventory(request, files),
  };
}

/** The `.claude` of a folder that is checked as a project. Commands can lie at any depth in it. */
function dotClaudeOf(folder: Entry): string | undefined {
  const [enclosing] = /^.*\/\.claude(?=$|\/commands\/)/.exec(folder.path) ?? [];
  const own = folder.child('.claude');
  return enclosing ?? (own.type === 'directory' ? own.path : undefined);
}
