import {
  contestedName,
  entryTextOf,
  holdersOfName,
  judgeShellLines,
  type LookUp,
  lookUp,
  lookUpLoaded,
  lookUpWithShellLines,
  previewRun,
  READ_ONLY_SCOPES,
  Refusal,
  readPins,
  type SearchResult,
  settersOf,
  skillDocument,
} from '@skillscope/core';
import {
  listSupportingFiles,
  openUncached,
  readSkillText,
  readSupportingFile,
  searchWithPauses,
} from '@skillscope/disk';
import * as z from 'zod/mini';
import { mapYielding } from '../map-yielding.ts';
import { range, rowQuery } from '../schemas.ts';
import type { View } from '../view.ts';
import { pageOf, type Routes } from './routes.ts';

/** The searched places are not watched, so a search is reused only while someone types a name. */
const SEARCH_LIFETIME_MS = 5000;

export function addSkillRoutes(routes: Routes): void {
  const { workspace } = routes.live;

  routes.get('inventory', {}, ({ inventory: { skills, snapshot } }) => ({
    project: snapshot.project,
    skills,
    problems: snapshot.problems,
  }));

  routes.get('rows', { ...rowQuery, ...range }, (view, query) => {
    const { rows, groups } = view.query(query);
    return { ...pageOf(rows, query), names: groups.length };
  });

  routes.get('row-index', { ...rowQuery, id: z.string() }, (view, query) => {
    const index = view.query(query).rows.findIndex(({ skill }) => skill.id === query.id);
    return { index: index < 0 ? null : index };
  });

  routes.get('names', rowQuery, (view, query) => ({ names: view.query(query).groups.map(([{ name }]) => name) }));

  const searches = new WeakMap<View, Promise<SearchResult>>();
  function searchFor(view: View): Promise<SearchResult> {
    const search =
      searches.get(view) ??
      searchWithPauses(view.inventory, workspace.dataDir, mapYielding).finally(() =>
        setTimeout(() => searches.delete(view), SEARCH_LIFETIME_MS).unref(),
      );
    searches.set(view, search);
    return search;
  }

  async function lookUpBySearch(view: View, name: string): Promise<LookUp> {
    const found = await searchFor(view);
    return lookUp(view.inventory, name, () => found);
  }

  routes.get('why', { name: z.string().check(z.maxLength(1000)) }, async (view, { name }) => {
    const answer = lookUpLoaded(view.inventory, name) ?? (await lookUpBySearch(view, name));
    return lookUpWithShellLines(answer, openUncached, view.inventory.snapshot);
  });

  routes.get('skill', { id: z.string() }, (view, { id }) => {
    const { inventory } = view;
    const skill = view.skill(id);
    const { text, cause } = readSkillText(skill);
    const { files, isCut } = listSupportingFiles(skill);
    const rivals = holdersOfName(inventory, contestedName(skill));
    const ids = new Set([id, ...rivals.map((holder) => holder.id)]);
    const copies = inventory.skills.filter((copy) => ids.has(copy.id));
    const { holders, shell } = judgeShellLines({ copies, holders: rivals }, openUncached, inventory.snapshot);
    return {
      skill,
      holders,
      shell: shell.find((verdict) => verdict.id === id) ?? null,
      setters: settersOf(inventory.snapshot, skill),
      ...entryTextOf(skill, inventory.listing.cap),
      document: text === undefined ? { cause } : skillDocument(text, inventory.listing.budget),
      files,
      moreFiles: isCut,
      conflict: view.conflicts.find(({ holders }) => holders.some((holder) => holder.id === id))?.name ?? null,
      isPinned: readPins(workspace.files.open, workspace.dataDir).has(skill.name),
      activity: view.activities.get(skill.name) ?? null,
      isEditable: !READ_ONLY_SCOPES[skill.scope] && text !== undefined,
    };
  });

  routes.get('skill-file', { id: z.string(), path: z.string() }, (view, { id, path }) =>
    readSupportingFile(view.skill(id), path),
  );

  routes.get('run', { id: z.string(), typed: z.string() }, (view, { id, typed }) => {
    const skill = view.skill(id);
    const { text, cause } = readSkillText(skill);
    if (text === undefined) throw new Refusal(`There is no preview: ${cause}.`);
    return previewRun(skill, text, typed, workspace.files.open, view.inventory.snapshot);
  });

  routes.get('plugin-skills', { plugin: z.string() }, ({ inventory }, { plugin }) => ({
    skills: inventory.skills.filter((skill) => skill.plugin === plugin && skill.scope === 'plugin'),
  }));
}
