import type { Inventory } from '@skillscope/core';
import * as z from 'zod/mini';
import { range } from '../schemas.ts';
import type { View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

export function addActivationRoutes(routes: Routes): void {
  const load = () => import('@skillscope/core/activation');
  const matcherOf = oncePerView(async (inventory) => (await load()).matcherFor(inventory));
  const overlapsOf = oncePerView(async (inventory) => (await load()).findOverlaps(inventory));

  // A request can be too long for a URL.
  routes.post('match', {}, z.object({ request: z.string() }), async (view, { request }) =>
    (await matcherOf(view()))(request),
  );

  routes.get('overlaps', range, async (view, query) => {
    const { headline, pairs, show } = await overlapsOf(view);
    const page = pageOf(pairs, query);
    return { ...page, items: page.items.map(show), headline };
  });
}

function oncePerView<Result>(make: (inventory: Inventory) => Result): (view: View) => Result {
  const results = new WeakMap<View, Result>();
  return (view) => {
    const result = results.get(view) ?? make(view.inventory);
    results.set(view, result);
    return result;
  };
}
