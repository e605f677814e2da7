// What the page needs in order to show an inventory: types, vocabulary and wording, and none of the parsers.
export type { ChangeEntry, Intent, Note } from './changes/change.ts';
export { CONFLICT_LABELS, type Conflict, type Holder, RANK_LABELS, RANKS, type Rank } from './reports/conflicts.ts';
export type { ListingLine, ListingTotals } from './reports/listing-report.ts';
export { type RowQuery, SORT_KEYS, type SortKey } from './reports/rows.ts';
export type { Segment } from './reports/segments.ts';
export type { SkillDocument } from './reports/skill-document.ts';
export type { StateSetter } from './reports/why.ts';
export { type Budget, estimateTokens } from './resolve/budget.ts';
export { type Skill, STATUSES, type Status } from './resolve/inventory.ts';
export { findReason, type Reason } from './resolve/reasons.ts';
export { type Layer, nextState, STATES, type State, WRITABLE_LAYERS, type WritableLayer } from './settings/states.ts';
export { SCOPES, type Scope } from './snapshot/scopes.ts';
export type { Problem } from './snapshot/snapshot.ts';
export { type Explanation, explain } from './wording/explain.ts';
export * from './wording/labels.ts';
export * from './wording/numbers.ts';
export * from './wording/visible.ts';
