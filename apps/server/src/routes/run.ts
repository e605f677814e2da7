import { previewRun, Refusal } from '@skillscope/core';
import { readSkillText } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { Routes } from './routes.ts';

export function addRunRoutes(routes: Routes): void {
  const { workspace } = routes.live;

  routes.get('run', { id: z.string(), typed: z.string() }, (view, { id, typed }) => {
    const skill = view.skill(id);
    const { text, cause } = readSkillText(skill);
    if (text === undefined) throw new Refusal(`There is no preview: ${cause}.`);
    return previewRun(skill, text, typed, workspace.files.open, view.inventory.snapshot);
  });
}
