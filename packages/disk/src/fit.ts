import fs from 'node:fs';
import {
  activitiesOf,
  type FitProposal,
  type Inventory,
  parentOf,
  proposeFit,
  readPins,
  type WritableLayer,
} from '@skillscope/core';
import type { Workspace } from './workspace.ts';
import { plannerFor } from './writing.ts';

/** Gathers what the planner needs. Update the use index first, or it will see less use than there was. */
export function fitProposal(workspace: Workspace, inventory: Inventory, layer: WritableLayer): FitProposal {
  const { open, dataDir } = plannerFor(workspace, inventory);
  const now = Date.now();
  const activities = activitiesOf(inventory, workspace.useIndex.uses(), now);
  return proposeFit(inventory, { open, activities, pinned: readPins(open, dataDir), modifiedAt, now }, layer);
}

/** The folder's time counts too, because an installer may preserve the file's original time. */
function modifiedAt(file: string): number {
  const paths = file.endsWith('/SKILL.md') ? [file, parentOf(file)] : [file];
  return Math.max(...paths.map((path) => fs.lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0));
}
