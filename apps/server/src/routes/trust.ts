import { setImmediate } from 'node:timers/promises';
import {
  type Inventory,
  type Open,
  pluginTrust,
  rankTrust,
  type Skill,
  skillTrust,
  type TrustItem,
  trustHeadline,
  trustSubjects,
} from '@skillscope/core';
import { listSupportingFiles, readSkillText } from '@skillscope/disk';
import * as z from 'zod/mini';
import { range } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

/** How long reading may keep other requests waiting. */
const SLICE_MS = 10;

const readTrust = (open: Open, { snapshot }: Inventory, skill: Skill): TrustItem =>
  skillTrust(open, snapshot, skill, { ...readSkillText(skill), ...listSupportingFiles(skill) });

async function readAll(open: Open, inventory: Inventory): Promise<TrustItem[]> {
  const { plugins, skills } = trustSubjects(inventory);
  const items = plugins.map((plugin) => pluginTrust(open, inventory.snapshot, plugin));
  let pausedAt = performance.now();
  for (const skill of skills) {
    items.push(readTrust(open, inventory, skill));
    if (performance.now() - pausedAt < SLICE_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
  return rankTrust(items);
}

export function addTrustRoutes(routes: Routes): void {
  const { workspace } = routes.live;
  // Scrolling asks again and again, and every file is read to answer.
  const answers = new WeakMap<Inventory, Promise<TrustItem[]>>();

  routes.get('trust', range, async ({ inventory }, query) => {
    const answer = answers.get(inventory) ?? readAll(workspace.plannerFor(inventory).open, inventory);
    answers.set(inventory, answer);
    const items = await answer;
    return {
      ...pageOf(items, query),
      headline: trustHeadline(inventory.snapshot, items),
      fromProject: items.filter(({ isFromProject }) => isFromProject).length,
    };
  });

  routes.get('skill-trust', { id: z.string() }, (view, { id }) => {
    const { inventory } = view;
    const { open } = workspace.plannerFor(inventory);
    const skill = view.skill(id);
    const plugin = inventory.snapshot.plugins.find(
      ({ key, ownSkill }) => key === skill.plugin || ownSkill === skill.file,
    );
    return {
      skill: readTrust(open, inventory, skill),
      plugin: plugin ? pluginTrust(open, inventory.snapshot, plugin) : null,
    };
  });
}
