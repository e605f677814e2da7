import { packNameOf, packShares } from '@skillscope/core';
import { range, rowQuery } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

export function addPackRoutes(routes: Routes): void {
  routes.get('pack-shares', {}, ({ inventory, packs }) => packShares(inventory, packs));

  routes.get('row-packs', { ...rowQuery, ...range }, (view, query) =>
    pageOf(view.query(query).rows, query).items.map(({ skill }) => ({
      id: skill.id,
      pack: packNameOf(view.packs, skill),
      isPack: view.packs.bySkill.has(skill.id),
    })),
  );
}
