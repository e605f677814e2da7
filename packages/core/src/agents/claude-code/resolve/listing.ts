import { groupBy } from '../../../base/collections.ts';
import { columnsOf } from '../../../base/columns.ts';
import { count } from '../../../base/format.ts';
import type { Skill } from '../../../model/inventory.ts';
import type { Scenario } from '../../../model/machine.ts';
import { mayLoseDescription } from '../../../model/reasons.ts';
import type { Settings } from '../settings/merge.ts';
import type { BuiltIn } from '../version.ts';
import { type Budget, budgetOf, settingFor, usageScore } from './budget.ts';
import type { Copy } from './copy.ts';
import type { Listing, ListingEntry } from './inventory.ts';
import type { OrderedCopies } from './order.ts';
import { listedCopies } from './winners.ts';

const WHEN_SEPARATOR = ' - ';

/** The whole text of an entry, before the cap. */
export const routingText = ({ description, whenToUse }: Skill): string =>
  whenToUse ? description + WHEN_SEPARATOR + whenToUse : description;

export const labelOf = ({ name, secondName }: Skill): string =>
  secondName ? `- ${name} (${secondName})` : `- ${name}`;

/** Builds the listing that Claude receives at startup, and the later listings that reading files triggers. */
export function buildListing({ atStart, laterCopies }: OrderedCopies, settings: Settings, scenario: Scenario): Listing {
  const { cap, listingDenied, listingOff, mainAgent } = settings;
  const budget = budgetOf(settings, scenario.model);
  if (listingDenied || listingOff || mainAgent?.lacksSkillTool) return { entries: [], later: [], budget, cap };

  const list = (copies: Copy[]): ListingEntry[] =>
    fitEntries(listedCopies(copies), budget, cap, (skill) => usageScore(skill, scenario.now));
  // Each file that is read brings a listing of its own, with the whole budget.
  const batches = [...groupBy(laterCopies, ({ readIndex }) => readIndex).values()];
  const later = batches.flatMap((batch) => list(batch.map(({ copy }) => copy)));
  const entries = list(atStart);
  return { entries, later: withoutRepeats(later, entries), budget, cap };
}

/** A skill that joins is not announced if another was listed with the same name and text. */
function withoutRepeats(later: ListingEntry[], entries: ListingEntry[]): ListingEntry[] {
  if (later.length === 0) return later;
  const texts = new Map(entries.map(({ skill }) => [skill.name, routingText(skill)]));
  return later.filter(({ skill }) => {
    const isNew = texts.get(skill.name) !== routingText(skill);
    texts.set(skill.name, routingText(skill));
    return isNew;
  });
}

/** The entries for these copies, fitted to `budget`. Sets each skill's status and cost. */
function fitEntries(copies: Copy[], budget: Budget, cap: number, scoreOf: (skill: Skill) => number): ListingEntry[] {
  const entries = copies.map((copy) => entryOf(copy, cap));
  const wanted = totalColumns(entries, 'columns');
  if (wanted > budget.columns) {
    const competing = entries.filter(
      ({ skill }, index) => skill.status !== 'name-only' && copies[index]?.builtIn?.competes !== false,
    );
    fitTexts(competing, budget.columns - wanted, scoreOf, settingFor(wanted, budget));
  }
  for (const { skill, columns } of entries) skill.columns = columns;
  return entries;
}

/** Each line break between entries takes a column too. */
export const totalColumns = (entries: ListingEntry[], measure: 'columns' | 'wantedColumns'): number =>
  entries.reduce((sum, entry) => sum + entry[measure], Math.max(0, entries.length - 1));

function entryOf({ skill, head, builtIn }: Copy, cap: number): ListingEntry {
  const entry = (label: string, line: string, columns: number): ListingEntry => ({
    skill,
    label,
    line,
    columns,
    wantedColumns: columns,
  });
  if (skill.state === 'name-only') {
    skill.status = 'name-only';
    return entry(`- ${skill.name}`, `- ${skill.name}`, columnsOf(skill.name) + 2);
  }

  const label = labelOf(skill);
  const text = routingText(skill);
  const length = builtIn?.characters ?? text.length;
  skill.status = length > cap ? 'cut' : 'full';
  if (length > cap) skill.reasons.push({ code: 'cut', cap, lostCharacters: length - cap + 1 });
  if (!head.hasDescription)
    skill.reasons.push({ code: 'body-line', ...(mayLoseDescription(skill.reasons) && { isLost: true }) });

  if (builtIn && !builtIn.text) {
    const columns = builtInColumns(builtIn, cap);
    return entry(label, `${label}: [built-in text, ${count(columns)} characters]`, label.length + 2 + columns);
  }
  const shown = length > cap ? `${text.slice(0, cap - 1)}…` : text;
  const line = `${label}: ${length > cap ? shown.toWellFormed() : shown}`;
  return entry(label, line, columnsOf(label) + 2 + columnsOf(shown));
}

function builtInColumns({ characters, lineBreaks = [] }: BuiltIn, cap: number): number {
  const kept = characters > cap ? cap - 1 : characters;
  return Math.min(characters, cap) - lineBreaks.filter((offset) => offset < kept).length;
}

/**
 * Texts are kept or dropped whole. In order of descending score, with ties in listing order, each entry keeps its text
 * if it still fits.
 */
function fitTexts(
  competing: ListingEntry[],
  surplus: number,
  scoreOf: (skill: Skill) => number,
  enough: { by: string; value: number },
): void {
  const texts = competing.map((entry) => ({
    entry,
    needed: entry.columns - columnsOf(entry.label),
    score: scoreOf(entry.skill),
  }));
  const room = Math.max(
    0,
    texts.reduce((sum, { needed }) => sum + needed, surplus),
  );
  let left = room;
  for (const { entry, needed, score } of texts.sort((a, b) => b.score - a.score)) {
    if (needed <= left) {
      left -= needed;
      continue;
    }
    entry.line = entry.label;
    entry.columns -= needed;
    entry.skill.status = 'dropped';
    entry.skill.reasons.unshift({ code: 'dropped', score, needed, left, room, enough });
  }
}
