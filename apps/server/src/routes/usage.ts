import { costsHeadline, costsOf } from '@skillscope/core';
import { fitProposal } from '@skillscope/disk';
import * as z from 'zod/mini';
import { layer, range } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

export function addUsageRoutes(routes: Routes): void {
  const { live } = routes;

  routes.get('costs', { ...range, of: z.enum(['skills', 'plugins', 'packs']) }, (view, query) => {
    const { inventory, activities } = view;
    void live.background.transcripts.indexUses();
    const { read, total, isDone } = live.workspace.useIndex.progress;
    const costs = costsOf(inventory, activities, query.of === 'packs' ? view.packs : query.of);
    const most = { columns: 1, uses: 1 };
    for (const { columns, uses } of costs)
      Object.assign(most, { columns: Math.max(most.columns, columns), uses: Math.max(most.uses, uses ?? 0) });
    return {
      ...pageOf(costs, query),
      headline: costsHeadline(inventory, activities),
      most,
      progress: isDone ? null : read / (total || 1),
    };
  });

  routes.get('fit', { layer }, async ({ request }, query) => {
    await live.background.transcripts.indexUses();
    return fitProposal(live.workspace, live.view(request).inventory, query.layer);
  });
}
