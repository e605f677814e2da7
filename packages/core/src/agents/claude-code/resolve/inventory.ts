import type { Skill } from '../../../model/inventory.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Budget } from './budget.ts';

export interface ListingEntry {
  skill: Skill;
  /** The entry without its description, such as `- deploy (ship)`. */
  label: string;
  /**
   * The exact line that Claude receives. A built-in entry has placeholder text unless a transcript gave the real text.
   */
  line: string;
  columns: number;
  /** The width that the entry would have with an unlimited budget. */
  wantedColumns: number;
}

export interface Listing {
  entries: ListingEntry[];
  /** Entries that are added when Claude reads the scenario's `touchedFiles`. They have their own budget. */
  later: ListingEntry[];
  budget: Budget;
  /** The maximum length of one entry's text. */
  cap: number;
}

/** Looks up the skill that a name or second name resolves to, even if that skill is not allowed to run. */
export type NameTable = (name: string) => Skill | undefined;

/** Adds what is specific to Claude Code: the snapshot, the listing, and name lookups for the user and the model. */
export interface Inventory {
  /** Every copy that Claude Code finds, in order of precedence. If a copy does not load, its `reasons` say why. */
  skills: Skill[];
  snapshot: Snapshot;
  listing: Listing;
  typed: NameTable;
  called: NameTable;
}
