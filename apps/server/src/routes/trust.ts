import { pluginTrust, skillTrust, trustReport, trustSteps } from '@skillscope/core';
import { contentsOf, plannerFor, trustReader } from '@skillscope/disk';
import * as z from 'zod/mini';
import { mapYielding } from '../map-yielding.ts';
import { range } from '../schemas.ts';
import { memoizePerView } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

export function addTrustRoutes(routes: Routes): void {
  const { workspace } = routes.live;
  const reportOf = memoizePerView(async ({ request, inventory }) => {
    const reader = trustReader(workspace, request, inventory);
    return trustReport(reader, (await mapYielding(trustSteps(reader), (step) => step())).flat());
  });

  routes.get('trust', range, async (view, query) => {
    const { headline, items } = await reportOf(view);
    return {
      ...pageOf(items, query),
      headline,
      fromProject: items.filter(({ isFromProject }) => isFromProject).length,
    };
  });

  routes.get('skill-trust', { id: z.string() }, (view, { id }) => {
    const { inventory } = view;
    const { open } = plannerFor(workspace, inventory);
    const skill = view.skill(id);
    const plugin = inventory.snapshot.plugins.find(
      ({ key, ownSkill }) => key === skill.plugin || ownSkill === skill.file,
    );
    return {
      skill: skillTrust(open, inventory.snapshot, skill, contentsOf(skill)),
      plugin: plugin ? pluginTrust(open, inventory.snapshot, plugin) : null,
    };
  });
}
