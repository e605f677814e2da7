import { choicesForConflict, choicesForSkill, compareCopies, conflictRows } from '@skillscope/core';
import { plannerFor } from '@skillscope/disk';
import * as z from 'zod/mini';
import { HttpError } from '../errors.ts';
import { range } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

export function addConflictRoutes(routes: Routes): void {
  const { workspace } = routes.live;

  routes.get('conflicts', range, (view, query) => {
    const page = pageOf(view.conflicts, query);
    return { ...page, items: conflictRows(plannerFor(workspace, view.inventory), page.items, view.isAccepted) };
  });

  routes.get('conflict', { name: z.string() }, (view, { name }) => {
    const conflict = view.conflicts.find((candidate) => candidate.name === name);
    if (!conflict) throw new HttpError(404, `The name ${name} is not held more than once now.`);
    const copies = conflict.holders.flatMap(({ id, file }) => (id && file ? view.skill(id) : []));
    return { ...choicesForConflict(view.inventory, conflict, view.isAccepted(conflict)), copies };
  });

  routes.get('comparison', { left: z.string(), right: z.string() }, (view, query) => {
    const [left, right] = [view.skill(query.left).file, view.skill(query.right).file];
    if (left === null || right === null) throw new HttpError(404, 'A built-in entry has no files to compare.');
    return { files: compareCopies(plannerFor(workspace, view.inventory).open, view.inventory, left, right) };
  });

  routes.get('choices', { id: z.string() }, (view, { id }) => choicesForSkill(view.inventory, view.skill(id)));
}
