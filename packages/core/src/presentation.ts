// What the page needs in order to show an inventory: types, vocabulary and wording, and none of the parsers.

export { TYPED_LIMIT } from './agents/claude-code/invocation/limits.ts';
export type { RunPreview } from './agents/claude-code/invocation/preview-run.ts';
export { type Budget, estimateTokens } from './agents/claude-code/resolve/budget.ts';
export { COMPACTION_TOKENS } from './agents/claude-code/version.ts';
export { count, dateAndTime, type Label, percent, plural, shortPath, type Tone } from './base/format.ts';
export { type MergeConflict, type MergeSide, mergeTexts } from './base/merge.ts';
export type { RefusalCode } from './base/refusal.ts';
export { spliceBetween } from './base/splices.ts';
export { lineEndOf, linesOf, visible, visibleLine } from './base/text.ts';
export type { FileComparison } from './base/trees.ts';
export { areAllSame } from './base/trees.ts';
export type { Cut } from './changes/fit/cuts.ts';
export type { FitProposal } from './changes/fit/propose.ts';
export { CUT_LABELS, describeKept, describeRaise } from './changes/fit/wording.ts';
export type { PluginOutcome, PluginPreview } from './changes/packs/plugins/preview.ts';
export type { PluginRequest } from './changes/packs/plugins/request.ts';
export { describePluginChange } from './changes/packs/plugins/wording.ts';
export type { PackEffects } from './changes/packs/report.ts';
export type { FileDifference } from './changes/packs/update/differences.ts';
export type { PackUpdate, SkillUpdate, UpdateReport } from './changes/packs/update/report.ts';
export type { SkippedPack } from './changes/packs/update/sources.ts';
export { describeClash, describeOffered } from './changes/packs/wording.ts';
export type { ListingEffect } from './changes/preview/effect.ts';
export type { Preview } from './changes/preview/preview.ts';
export { describeListingEffect, describeOperation, describeRuns } from './changes/preview/wording.ts';
export type { Profile } from './changes/profiles/profiles.ts';
export type { Archived } from './changes/skills/archive.ts';
export type { Choices } from './changes/skills/choices.ts';
export type { ConflictRow } from './changes/skills/conflict-rows.ts';
export type { Piece } from './checks/activation/marks.ts';
export type { Match, Matches } from './checks/activation/match.ts';
export type { Overlap, OverlapSide } from './checks/activation/overlaps.ts';
export { MATCH_CAVEAT, MISSED_TITLE, OVERLAP_LABELS } from './checks/activation/wording.ts';
export type { Finding } from './checks/health/checker.ts';
export type { FindingGroup, FindingState } from './checks/health/report.ts';
export { SEVERITY_LABELS, type Severity } from './checks/health/rule.ts';
export type { JudgedLookUp, ShellVerdict } from './checks/shell-lines.ts';
export type { TrialRequest } from './checks/trials/requests.ts';
export { FACT_KINDS, type Fact, type FactGroup, TRUST_CAVEAT } from './checks/trust/facts.ts';
export type { TrustItem } from './checks/trust/report.ts';
export { AGENT_IDS, AGENT_LABELS, type AgentId } from './model/agent-ids.ts';
export type { ChangeEntry, Note, OperationView } from './model/change.ts';
export type { Intent, IntentOf } from './model/intent.ts';
export { type Skill, STATUSES, type Status } from './model/inventory.ts';
export type { OfferedSkill, Progress } from './model/pack.ts';
export type { Problem } from './model/problems.ts';
export { type OwnScope, SCOPE_LABELS, SCOPES, type Scope } from './model/scopes.ts';
export {
  LAYER_LABELS,
  nextState,
  STATE_LABELS,
  STATES,
  type State,
  WRITABLE_LAYERS,
  type WritableLayer,
} from './model/states.ts';
export { YOURS } from './packs/pack-names.ts';
export type { AgentCell, AgentRow } from './reports/agents/cells.ts';
export { DIFFERENCE_LABELS } from './reports/agents/differences.ts';
export type { AgentColumn } from './reports/agents/predicted-agent.ts';
export type { MatrixSummary } from './reports/agents/report.ts';
export { agentTitle, NOT_MEASURED } from './reports/agents/statuses.ts';
export {
  CONFLICT_LABELS,
  type Conflict,
  type Holder,
  holderLabel,
  RANK_LABELS,
  RANKS,
  type Rank,
} from './reports/conflicts.ts';
export { explain, repeatsReason } from './reports/explain.ts';
export { IDLE_LABELS, NEVER_SEARCHED, overridesHeadline, STATUS_LABELS, statusLabel } from './reports/labels.ts';
export type { ListingLine, ListingTotals } from './reports/listing.ts';
export type { LookUp } from './reports/look-up.ts';
export type { OverrideEntry, OverrideRow } from './reports/overrides.ts';
export type { PackRow, PacksReport, SkillSource } from './reports/packs/report.ts';
export type { PackShare } from './reports/packs/shares.ts';
export { PACK_KIND_LABELS, SYNC_STEP } from './reports/packs/wording.ts';
export type { ProjectsRow } from './reports/projects.ts';
export type { Explanation } from './reports/reasons/explanation.ts';
export { type RowQuery, SORT_KEYS, type SortKey } from './reports/rows.ts';
export { forkNotes, runNotes } from './reports/run-notes.ts';
export type { EntryText, Segment } from './reports/segments.ts';
export type { SkillDocument } from './reports/skill-document.ts';
export type { Activity } from './reports/usage/activity.ts';
export type { Cost } from './reports/usage/costs.ts';
export type { Verification } from './reports/verification/verify.ts';
export { describeConversation, verificationTone } from './reports/verification/wording.ts';
export type { StateSetter } from './reports/why.ts';
export type { EditorFields, EnteredFields } from './skill-file/editor-fields.ts';
