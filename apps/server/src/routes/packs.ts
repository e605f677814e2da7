import { isPluginKey, packNameOf, packShares, packsReport, skillSource } from '@skillscope/core';
import { hashReader, packReader } from '@skillscope/disk';
import * as z from 'zod/mini';
import { mapYielding } from '../map-yielding.ts';
import { range, rowQuery } from '../schemas.ts';
import { memoizePerView, type View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

export function addPackRoutes(routes: Routes): void {
  const { live } = routes;
  const readerOf = memoizePerView((view) => packReader(live.workspace, view.request, view));
  const reportOf = memoizePerView(async (view) => {
    const { facts, rowOf } = readerOf(view);
    return packsReport(facts, await mapYielding(view.packs.packs, (pack) => rowOf(pack).row));
  });

  /** These routes read files that the view itself did not need. */
  const watching =
    <Query, Reply>(handler: (view: View, query: Query) => Reply | Promise<Reply>) =>
    async (view: View, query: Query): Promise<Reply> => {
      const reply = await handler(view, query);
      live.watchFilesRead();
      return reply;
    };

  routes.get(
    'packs',
    {},
    watching(async (view) => {
      void live.background.transcripts.indexUses();
      const { packs, ...rest } = await reportOf(view);
      return { ...rest, packs: packs.map((pack) => ({ ...pack, skills: pack.skills.length })) };
    }),
  );

  routes.get(
    'pack',
    { name: z.string() },
    watching((view, { name }) => {
      const pack = view.packs.packs.find((candidate) => candidate.name === name);
      if (!pack) return null;
      const { row, trust } = readerOf(view).rowOf(pack);
      return { ...row, trust, isFromMarketplace: pack.kind === 'plugin' && isPluginKey(name) };
    }),
  );

  routes.get(
    'skill-source',
    { id: z.string() },
    watching((view, { id }) => skillSource(hashReader(live.workspace), view.inventory, view.packs, view.skill(id).id)),
  );

  routes.get(
    'pack-shares',
    {},
    watching(({ inventory, packs }) => packShares(inventory, packs)),
  );

  routes.get(
    'row-packs',
    { ...rowQuery, ...range },
    watching((view, query) =>
      pageOf(view.query(query).rows, query).items.map(({ skill }) => ({
        id: skill.id,
        pack: packNameOf(view.packs, skill),
        isPack: view.packs.bySkill.has(skill.id),
      })),
    ),
  );
}
