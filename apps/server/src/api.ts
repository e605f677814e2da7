// The types that the page shares with the server. docs/api.md says which routes other programs may rely on.
import type {
  ChangeEntry,
  Conflict,
  Holder,
  Intent,
  ListingLine,
  ListingTotals,
  Note,
  Problem,
  Rank,
  RowQuery,
  Scope,
  Segment,
  Skill,
  SkillDocument,
  StateSetter,
  Status,
  WritableLayer,
} from '@skillscope/core/presentation';

/** Which way of starting Claude Code a request is about. An empty `project` means none. */
export interface ScenarioQuery {
  project?: string | undefined;
  model?: string | undefined;
  touch?: string[] | undefined;
}

export interface Range {
  offset: number;
  limit: number;
}

/** One window of a list that may be too long to send whole. */
export interface Page<Item> {
  total: number;
  offset: number;
  items: Item[];
}

export interface Overview {
  home: string;
  project: string | null;
  /** The projects that Claude Code knows. */
  projects: string[];
  claudeCodeVersion: string;
  mode: 'normal' | 'read-only' | 'demo';
  /** Why files are polled, if they are not watched. */
  pollingBecause: string | null;
  headline: string;
  ownSkills: number;
  conflicts: number;
  conflictsHeadline: string;
  /** The columns that the conflicts need. */
  conflictRanks: Rank[];
  neverUsed: number;
  byScope: Partial<Record<Scope, number>>;
  byStatus: Partial<Record<Status, number>>;
  listing: ListingTotals;
  /** What the settings choose when no model is picked. */
  configuredModel: string;
  models: { id: string; columns: number }[];
  /** The layers that can be written here, each with its file. */
  layers: { layer: WritableLayer; file: string }[];
  defaultLayer: WritableLayer;
  lastChange: ChangeEntry | null;
  /** Some of the skills that wait for a file, with what they wait for. */
  waiting: { name: string; waitsFor: string }[];
  searched: string[];
  problems: Problem[];
}

export interface Row {
  skill: Skill;
  /** A further copy of the name in the row above. */
  isCopy: boolean;
}

export interface SkillDetail {
  skill: Skill;
  holders: Holder[];
  setters: StateSetter[];
  label: string;
  segments: Segment[];
  characters: number;
  document: SkillDocument | { cause: string };
  files: { path: string; leadsTo?: string }[];
  moreFiles: boolean;
}

export interface Reads {
  overview: { query: unknown; reply: Overview };
  rows: { query: RowQuery & Range; reply: Page<Row> & { names: number } };
  'row-index': { query: RowQuery & { id: string }; reply: { index: number | null } };
  names: { query: RowQuery; reply: { names: string[] } };
  skill: { query: { id: string }; reply: SkillDetail };
  'skill-file': {
    query: { id: string; path: string };
    reply: { text?: string | undefined; cause?: string | undefined };
  };
  conflicts: { query: Range; reply: Page<Conflict> };
  listing: { query: Range & { markedOnly?: boolean | undefined }; reply: Page<ListingLine> & { later: ListingLine[] } };
  'listing-text': { query: unknown; reply: { text: string } };
}

export interface Writes {
  changes: { body: Intent; reply: { id: number | null; summary: string; notes: Note[]; reload: string } };
  undo: { body: { id?: number | undefined }; reply: ChangeEntry };
  rescan: { body: Record<string, never>; reply: { changed: boolean } };
  session: { body: Record<string, never>; reply: { token: string; project: string | null } };
}

export interface ErrorReply {
  message: string;
  /** Send the intent again with this as `confirmedPath` to write through a link that leaves the project. */
  confirmPath?: string | undefined;
}
