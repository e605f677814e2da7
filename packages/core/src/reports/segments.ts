import { labelOf, routingText } from '../agents/claude-code/resolve/listing.ts';
import { count, truncate } from '../base/format.ts';
import type { Skill } from '../model/inventory.ts';
import { findReason } from '../model/reasons.ts';

/**
 * A piece of an entry's text. Claude gets `description` and `when` pieces and nothing else.
 * A `lost` piece carries the marker that says where it went.
 */
export type Segment = { kind: 'description' | 'when'; text: string } | { kind: 'lost'; text: string; marker: string };

export interface EntryText {
  label: string;
  segments: Segment[];
  /** The length of the whole text, to compare with the cap. */
  characters: number;
}

export const entryTextOf = (skill: Skill, cap: number): EntryText => ({
  label: labelOf(skill),
  segments: segmentsOf(skill, cap),
  characters: routingText(skill).length,
});

const MAX_LOST_SHOWN = 2000;

/** Splits a skill's routing text into segments in written order, including the parts that are cut. */
export function segmentsOf(skill: Skill, cap: number): Segment[] {
  const text = routingText(skill);
  const lost = (marker: string, lostText: string): Segment => ({
    kind: 'lost',
    marker,
    text: truncate(lostText, MAX_LOST_SHOWN),
  });
  if (skill.kind === 'built-in' && !text) return [];
  if (skill.status === 'dropped') return [lost('dropped', text)];
  if (skill.status === 'name-only') return [lost('name only', text)];

  const isCut = text.length > cap;
  const shown = isCut ? `${text.slice(0, cap - 1)}…`.toWellFormed() : text;
  const whenAt = isCut && skill.description.length >= cap - 1 ? shown.length : skill.description.length;
  const byComment = (field: string): Segment[] =>
    skill.reasons.flatMap((reason) =>
      reason.code === 'cut-by-comment' && reason.field === field && !isCut ? lost('cut by #', reason.lost) : [],
    );
  const byFence = findReason(skill.reasons, 'cut-by-fence');

  const segments: Segment[] = [
    { kind: 'description', text: shown.slice(0, whenAt) },
    ...byComment('description'),
    { kind: 'when', text: shown.slice(whenAt) },
    ...byComment('when_to_use'),
  ];
  if (isCut) segments.push(lost(`cut at ${count(cap)}`, text.slice(cap - 1)));
  if (byFence) segments.push(lost('cut by ---', byFence.lost));
  return segments.filter((segment) => segment.text !== '');
}
