// The types that the page shares with the server. docs/reference.md says which routes other programs may rely on.
import type {
  Activity,
  AgentColumn,
  AgentId,
  AgentRow,
  Archived,
  Budget,
  ChangeEntry,
  Choices,
  ConflictRow,
  Cost,
  EditorFields,
  EnteredFields,
  EntryText,
  FileComparison,
  Finding,
  FindingGroup,
  FindingState,
  FitProposal,
  Holder,
  Intent,
  IntentOf,
  JudgedLookUp,
  ListingEffect,
  ListingLine,
  ListingTotals,
  Matches,
  MatrixSummary,
  Note,
  OfferedSkill,
  Overlap,
  OverrideRow,
  PackEffects,
  PackRow,
  PackShare,
  PacksReport,
  PluginOutcome,
  PluginPreview,
  PluginRequest,
  Preview,
  Problem,
  Profile,
  Progress,
  ProjectsRow,
  Rank,
  RefusalCode,
  RowQuery,
  RunPreview,
  Scope,
  Severity,
  ShellVerdict,
  Skill,
  SkillDocument,
  SkillSource,
  SkippedPack,
  StateSetter,
  Status,
  TrialRequest,
  TrustItem,
  UpdateReport,
  Verification,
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
  /** The agents besides Claude Code that are found on this machine. */
  otherAgents: AgentId[];
  headline: string;
  ownSkills: number;
  conflicts: number;
  conflictsHeadline: string;
  /** The columns that the conflicts need. */
  conflictRanks: Rank[];
  neverUsed: number;
  onlyTyped: number;
  byScope: Partial<Record<Scope, number>>;
  byStatus: Partial<Record<Status, number>>;
  listing: ListingTotals;
  /** What the settings choose when no model is picked. */
  configuredModel: Pick<Budget, 'model' | 'isLearnt'>;
  models: { id: string; columns: number }[];
  /** The layers that can be written here, each with its file. */
  layers: { layer: WritableLayer; file: string; hasReminder: boolean }[];
  /** The settings files that Claude Code ignores and that the user can fix. */
  voidFiles: { file: string; cause: string; line?: number; isRepairable: boolean }[];
  defaultLayer: WritableLayer;
  /** What undo and redo would take, without operations. */
  lastChange: ChangeEntry | null;
  lastUndone: ChangeEntry | null;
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

export interface SkillDetail extends EntryText {
  skill: Skill;
  holders: Holder[];
  /** What its shell lines do to a run, if it has any. */
  shell: ShellVerdict | null;
  setters: StateSetter[];
  document: SkillDocument | { cause: string };
  files: { path: string; leadsTo?: string }[];
  moreFiles: boolean;
  /** The name under which it is on the Conflicts screen, if it is. */
  conflict: string | null;
  isEditable: boolean;
  isPinned: boolean;
  /** What the transcripts say of its name. */
  activity: Activity | null;
}

export type { ConflictRow };

/** The preview of the editor's unsaved text. */
/** What Claude would get if the editor's text were saved. */
export interface TextEffect extends EntryText {
  skill: Skill;
  listing: ListingEffect;
}

export interface Costs extends Page<Cost> {
  headline: string;
  /** The largest values of all rows, which the bars are scaled to. */
  most: { columns: number; uses: number };
  /** The share of the transcripts that has been read, while the first reading is under way. */
  progress: number | null;
}

export interface ProjectsTable extends Page<ProjectsRow> {
  headline: string;
  columns: { project: string; dropped: number }[];
  /** Known projects that have no column, and why. */
  skipped: { project: string; cause: string }[];
}

/** The agents that get a column besides those that are found. */
interface AgentsQuery {
  agents?: AgentId[] | undefined;
}

/** Requests that name one `visit` keep their order of rows. `isSorted` says whether a new visit would have it too. */
export type AgentsTable = Page<AgentRow> & MatrixSummary & { isSorted: boolean };

export interface MatrixQuery extends AgentsQuery {
  search?: string | undefined;
  visit?: string | undefined;
}

export type Among = FindingState;

export interface RuleQuery {
  among: Among;
  rule: string;
  severity?: string | undefined;
}

/** One finding, or with a `pack` many that have one cause. `findings` lists those for `mergedAs: key`. */
export interface FindingRow {
  key: string;
  pack: string | null;
  message: string;
  total: number;
  first: Finding;
}

/** A row's errors and warnings, and the worst severity among them. */
export interface RowFindings {
  id: string;
  severity: Severity;
  titles: string[];
}

export interface TrialsReply {
  /** Why this skill's trial cannot start, if it cannot. */
  refusal: string | null;
  /** `fault` says why a request is not sent, and `choices` what Claude chose for it in the last run. */
  requests: (TrialRequest & { fault: string | null; choices: string })[];
  /** Each skill that has kept requests or results. `results` is its last complete run, `partial` any later one. */
  skills: { name: string; results: string[]; partial: string | null; noResults: number }[];
  progress: { name: string; done: number; total: number; isRunning: boolean; message: string | null } | null;
}

export type PackSummary = Omit<PackRow, 'skills'> & { skills: number };

export interface PackPreview extends Preview, PackEffects {
  fingerprint: string;
  skills: OfferedSkill[];
  /** Only for an update. */
  update: UpdateReport | null;
}

export interface Reads {
  inventory: { query: unknown; reply: { project: string | null; skills: Skill[]; problems: Problem[] } };
  overview: { query: unknown; reply: Overview };
  rows: { query: RowQuery & Range; reply: Page<Row> & { names: number } };
  'row-index': { query: RowQuery & { id: string }; reply: { index: number | null } };
  names: { query: RowQuery; reply: { names: string[] } };
  skill: { query: { id: string }; reply: SkillDetail };
  'skill-file': {
    query: { id: string; path: string };
    reply: { text?: string | undefined; cause?: string | undefined };
  };
  agents: {
    query: Range & MatrixQuery;
    reply: AgentsTable;
  };
  'other-agents': { query: object; reply: AgentColumn[] };
  'agent-row-index': { query: MatrixQuery & { id: string }; reply: { index: number } };
  /** An `id`, `left` or `right` is a row's `file` or its `skillId`. `copies` includes the row. Null if it is gone. */
  'agent-row': { query: AgentsQuery & { id: string }; reply: { row: AgentRow; copies: AgentRow[] } | null };
  'agent-comparison': { query: AgentsQuery & { left: string; right: string }; reply: { files: FileComparison[] } };
  'agent-file': { query: AgentsQuery & { id: string; path: string }; reply: Reads['skill-file']['reply'] };
  /** For a skill's details. The reply is null if no other agent is found, or the skill has no row. */
  'skill-agents': { query: { id: string }; reply: { row: AgentRow; columns: AgentColumn[] } | null };
  conflicts: { query: Range; reply: Page<ConflictRow> };
  overlaps: { query: Range; reply: Page<Overlap> & { headline: string } };
  conflict: { query: { name: string }; reply: Choices & { copies: Skill[] } };
  comparison: { query: { left: string; right: string }; reply: { files: FileComparison[] } };
  choices: { query: { id: string }; reply: Choices };
  why: { query: { name: string }; reply: JudgedLookUp };
  'plugin-skills': { query: { plugin: string }; reply: { skills: Skill[] } };
  /** The reply is null if the file is gone. */
  source: { query: { id: string }; reply: { file: string; text: string } | null };
  overrides: { query: Range; reply: Page<OverrideRow> & { idle: number; removable: { file: string; name: string }[] } };
  history: { query: { limit: number }; reply: { changes: ChangeEntry[]; hasMore: boolean } };
  profiles: { query: unknown; reply: { profiles: Profile[] } };
  costs: { query: Range & { of: 'skills' | 'plugins' | 'packs' }; reply: Costs };
  fit: { query: { layer: WritableLayer }; reply: FitProposal };
  projects: { query: Range & { search?: string | undefined }; reply: ProjectsTable };
  health: {
    query: { among: Among };
    reply: {
      headline: string;
      groups: (Omit<FindingGroup, 'findings' | 'merged'> & { total: number; shown: number })[];
      dismissed: number;
      silenced: number;
      configEffect: string | null;
    };
  };
  findings: { query: Range & RuleQuery & { mergedAs?: string | undefined }; reply: Page<Finding> };
  'merged-findings': { query: Range & RuleQuery; reply: Page<FindingRow> };
  'skill-findings': { query: { id: string }; reply: { groups: FindingGroup[] } };
  'row-findings': { query: RowQuery & Range; reply: RowFindings[] };
  /** Each pack comes with the number of its skills, and `pack` lists them. */
  packs: { query: unknown; reply: Omit<PacksReport, 'packs'> & { packs: PackSummary[] } };
  /** The reply is null if no pack has that name any more. */
  pack: { query: { name: string }; reply: (PackRow & { trust: TrustItem[]; isFromMarketplace: boolean }) | null };
  /** Quick, since it hashes nothing: for the filter and the listing's bar. */
  'pack-shares': { query: unknown; reply: PackShare[] };
  'row-packs': { query: RowQuery & Range; reply: { id: string; pack: string; isPack: boolean }[] };
  /** The reply is null for a skill that is in no pack. */
  'skill-source': { query: { id: string }; reply: SkillSource | null };
  archive: { query: unknown; reply: { archived: Required<Archived>[] } };
  'archived-files': { query: { id: number }; reply: Pick<SkillDetail, 'files' | 'moreFiles'> };
  'archived-file': { query: { id: number; path: string }; reply: Reads['skill-file']['reply'] };
  listing: { query: Range & { markedOnly?: boolean | undefined }; reply: Page<ListingLine> & { later: ListingLine[] } };
  /** At most 50 differences for each cause, of `total`. */
  verification: { query: unknown; reply: Verification & { total: number } };
  'listing-text': { query: unknown; reply: { text: string } };
  /** `fromProject` counts the project's items, which come first. */
  trust: { query: Range; reply: Page<TrustItem> & { headline: string; fromProject: number } };
  'skill-trust': { query: { id: string }; reply: { skill: TrustItem; plugin: TrustItem | null } };
  /** `typed` is what follows the skill's name. */
  run: { query: { id: string; typed: string }; reply: RunPreview };
  trials: { query: { name: string }; reply: TrialsReply };
}

export interface Writes {
  changes: {
    /** `previewed` is the fingerprint of the preview that the user saw. */
    body: { intent: Intent; previewed?: string | undefined };
    reply: { id: number | null; summary: string; notes: Note[]; reload: string };
  };
  preview: { body: Intent; reply: Preview & { fingerprint: string } };
  'preview-packs': { body: Intent; reply: PackPreview };
  match: { body: { request: string }; reply: Matches };
  'preview-text': { body: { id: string; text: string }; reply: { fields: EditorFields; effect: TextEffect | null } };
  'set-field': {
    body: { text: string; entered: EnteredFields };
    reply: { text: string; before: EditorFields; after: EditorFields };
  };
  open: { body: { id: string; path?: string | undefined } | { settings: string }; reply: { file: string } };
  /** `unsaved` names the files with unsaved text in the editor. It is refused if it would remove or move one. */
  undo: { body: { id?: number | undefined; unsaved?: string[] | undefined }; reply: ChangeEntry };
  redo: Writes['undo'];
  'open-folder': { body: { path: string }; reply: { project: string } };
  /** `calls` is the number that the user agreed to. If it would now differ, the run is refused. */
  'start-trial': { body: { name: string; repeats: number; calls: number }; reply: Record<string, never> };
  'cancel-trial': { body: Record<string, never>; reply: Record<string, never> };
  rescan: { body: Record<string, never>; reply: { changed: boolean } };
  session: { body: Record<string, never>; reply: { token: string; project: string | null } };
}

/** Slow work, which is answered with a stream of `JobEvent`s. Closing the request cancels it. */
export interface Jobs {
  /** For a marketplace's plugin nothing is fetched yet: `preview-plugins` does that. */
  'fetch-source': { body: { source: string }; result: { fetched: string } | { plugin: string } };
  'fetch-updates': {
    body: { pack?: string | undefined };
    result: { intent: IntentOf<'update-pack'>; plugins: string[]; skipped: SkippedPack[] };
  };
  'fetch-missing': { body: Record<string, never>; result: { intent: IntentOf<'sync-packs'>; plugins: string[] } };
  'preview-plugins': { body: PluginRequest; result: PluginPreview & { fingerprint: string } };
  'change-plugins': {
    body: { wanted: PluginRequest; previewed: string };
    result: PluginOutcome;
  };
}

export type JobEvent<Result> = { progress: Progress } | { result: Result } | { error: ErrorReply };

export interface ErrorReply {
  code?: RefusalCode | undefined;
  message: string;
  /** Send the intent again with this as `confirmedPath` to write through a link that leaves the project. */
  confirmPath?: string | undefined;
  /** For a write that would do nothing: why, and what would work. */
  notes?: Note[] | undefined;
}
