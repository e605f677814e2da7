import type { Budget } from '../agents/claude-code/resolve/budget.ts';
import type { Inventory, ListingEntry } from '../agents/claude-code/resolve/inventory.ts';
import { totalColumns } from '../agents/claude-code/resolve/listing.ts';
import { count, type Label, plural } from '../base/format.ts';
import type { Skill } from '../model/inventory.ts';
import { findReason } from '../model/reasons.ts';
import { SCOPES, type Scope } from '../model/scopes.ts';
import { LAYER_LABELS } from '../model/states.ts';
import { statusLabel } from './labels.ts';
import { hadNoChance } from './reasons/listing.ts';
import { type Segment, segmentsOf } from './segments.ts';

export interface ListingTotals {
  headline: string;
  budget: Budget;
  cap: number;
  /** `used` is the columns sent. `wanted` is the columns needed to send every text in full. */
  used: number;
  wanted: number;
  entries: number;
  later: number;
  dropped: number;
  cut: number;
  usedByScope: { scope: Scope; columns: number }[];
}

export interface ListingLine {
  skill: Skill;
  label: string;
  segments: Segment[];
  /** Why the line differs from the description that its author wrote. */
  mark: Label | undefined;
}

export function listingTotals({ listing, snapshot }: Inventory): ListingTotals {
  const { entries, later, budget, cap } = listing;
  const withStatus = (status: Skill['status']): number => entries.filter(({ skill }) => skill.status === status).length;
  const used = totalColumns(entries, 'columns');
  const wanted = totalColumns(entries, 'wantedColumns');

  let headline = `The listing fits: ${count(used)} of ${count(budget.columns)} characters`;
  if (wanted > budget.columns) headline = overBudgetHeadline(entries);
  const { listingDenied, listingOff, mainAgent } = snapshot.settings;
  if (mainAgent?.lacksSkillTool)
    headline = `Claude gets no listing, because the main agent ${mainAgent.name} lacks the Skill tool`;
  if (listingDenied || listingOff)
    headline = `Claude gets no listing, because of ${listingOff?.by ?? `the deny rule ${listingDenied?.value}`}`;

  return {
    headline,
    budget,
    cap,
    used,
    wanted,
    entries: entries.length,
    later: later.length,
    dropped: withStatus('dropped'),
    cut: withStatus('cut'),
    usedByScope: columnsByScope(entries),
  };
}

/** Each line break counts for the entry after it. */
export function columnsBy<Key>(entries: ListingEntry[], keyOf: (skill: Skill) => Key): Map<Key, number> {
  const totals = new Map<Key, number>();
  for (const [index, { skill, columns }] of entries.entries()) {
    const key = keyOf(skill);
    totals.set(key, (totals.get(key) ?? 0) + columns + (index > 0 ? 1 : 0));
  }
  return totals;
}

function columnsByScope(entries: ListingEntry[]): ListingTotals['usedByScope'] {
  const totals = columnsBy(entries, ({ scope }) => scope);
  return SCOPES.filter((scope) => totals.has(scope)).map((scope) => ({ scope, columns: totals.get(scope) ?? 0 }));
}

function overBudgetHeadline(entries: ListingEntry[]): string {
  const dropped = entries.filter(({ skill }) => skill.status === 'dropped');
  const builtIn = dropped.filter(({ skill }) => skill.kind === 'built-in').length;
  const own = dropped.length - builtIn;
  const losses = [
    own > 0 && `${count(own)} of your descriptions`,
    builtIn > 0 && plural(builtIn, own > 0 ? 'built-in one' : 'built-in description'),
  ];
  return `Over budget: Claude loses ${losses.filter(Boolean).join(' and ') || 'nothing, since built-in text always stays'}`;
}

export const listingLine = ({ skill, label }: ListingEntry, cap: number): ListingLine => ({
  skill,
  label,
  segments: segmentsOf(skill, cap),
  mark: markOf(skill),
});

export function markOf(skill: Skill): Label | undefined {
  const { status, stateFrom, uses, reasons } = skill;
  const dropped = findReason(reasons, 'dropped');
  if (dropped)
    return {
      tone: 'warn',
      text: `Dropped: ${uses === null || hadNoChance(dropped) ? 'no room' : uses > 0 ? 'less recent use' : 'no use recorded'}`,
    };
  if (status === 'name-only' && stateFrom) return { tone: 'quiet', text: `Name only: ${LAYER_LABELS[stateFrom]}` };
  const label = statusLabel(skill);
  if (findReason(reasons, 'body-line'))
    return { tone: label.tone, text: label.tone === 'bad' ? 'No fields: first body line' : 'First body line' };
  return label.tone === 'good' ? undefined : label;
}

/** The text that Claude gets, with a placeholder for each built-in entry's. */
export const listingText = (entries: ListingEntry[]): string => entries.map(({ line }) => line).join('\n');
