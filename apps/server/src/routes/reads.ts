import {
  contestedName,
  holdersOfName,
  type ListingEntry,
  type ListingLine,
  labelOf,
  listingLine,
  listingText,
  markOf,
  routingText,
  segmentsOf,
  settersOf,
  skillDocument,
} from '@skillscope/core';
import { listSupportingFiles, readSkillText, readSupportingFile } from '@skillscope/disk';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod/mini';
import type { Overview, Page, Range, Reads, ScenarioQuery } from '../api.ts';
import type { Live } from '../live.ts';
import { overviewOf } from '../overview.ts';
import { markedOnly, range, rowQuery, scenario } from '../schemas.ts';
import type { View } from '../view.ts';

const MAX_LATER_SHOWN = 200;

const pageOf = <Item>(items: Item[], { offset, limit }: Range): Page<Item> => ({
  total: items.length,
  offset,
  items: items.slice(offset, offset + limit),
});

export function addReadRoutes(app: FastifyInstance, live: Live, mode: Overview['mode']): void {
  /** Ties a route's schema and its answer to the types that the page uses. */
  function read<Name extends keyof Reads>(
    name: Name,
    shape: { [Key in keyof Reads[Name]['query']]-?: z.ZodMiniType<Reads[Name]['query'][Key]> },
    answer: (view: View, query: Reads[Name]['query']) => Reads[Name]['reply'],
  ): void {
    app.get<{ Querystring: ScenarioQuery }>(
      `/api/${name}`,
      { schema: { querystring: z.object({ ...scenario, ...shape }) } },
      ({ query }) => answer(live.view(live.requestOf(query)), query),
    );
  }

  app.get<{ Querystring: ScenarioQuery }>(
    '/api/inventory',
    { schema: { querystring: z.object(scenario) } },
    ({ query }) => {
      const { skills, snapshot } = live.view(live.requestOf(query)).inventory;
      return { project: snapshot.project, skills, problems: snapshot.problems };
    },
  );

  read('overview', {}, (view) => overviewOf(live, view, mode));

  read('rows', { ...rowQuery, ...range }, (view, query) => {
    const { rows, groups } = view.query(query);
    return { ...pageOf(rows, query), names: groups.length };
  });

  read('row-index', { ...rowQuery, id: z.string() }, (view, query) => {
    const index = view.query(query).rows.findIndex(({ skill }) => skill.id === query.id);
    return { index: index < 0 ? null : index };
  });

  read('names', rowQuery, (view, query) => ({ names: view.query(query).groups.map(([{ name }]) => name) }));

  read('skill', { id: z.string() }, (view, { id }) => {
    const { inventory } = view;
    const skill = view.skill(id);
    const { text, cause } = readSkillText(skill);
    const { files, isCut } = listSupportingFiles(skill);
    return {
      skill,
      holders: holdersOfName(inventory, contestedName(skill)),
      setters: settersOf(inventory.snapshot, skill),
      label: labelOf(skill),
      segments: segmentsOf(skill, inventory.listing.cap),
      characters: routingText(skill).length,
      document: text === undefined ? { cause } : skillDocument(text, inventory.listing.budget),
      files,
      moreFiles: isCut,
    };
  });

  read('skill-file', { id: z.string(), path: z.string() }, (view, { id, path }) =>
    readSupportingFile(view.skill(id), path),
  );

  read('conflicts', range, (view, query) => pageOf(view.conflicts, query));

  read('listing', { ...range, markedOnly }, ({ inventory: { listing } }, query) => {
    const page = pageOf(
      query.markedOnly ? listing.entries.filter(({ skill }) => markOf(skill)) : listing.entries,
      query,
    );
    const lineOf = (entry: ListingEntry): ListingLine => listingLine(entry, listing.cap);
    return { ...page, items: page.items.map(lineOf), later: listing.later.slice(0, MAX_LATER_SHOWN).map(lineOf) };
  });

  read('listing-text', {}, ({ inventory: { listing } }) => ({ text: listingText(listing.entries) }));
}
