export { claudeCode } from './agents/claude-code/agent.ts';
export { previewRun } from './agents/claude-code/invocation/preview-run.ts';
export { contestedName, ownNameOf } from './agents/claude-code/names.ts';
export { budgetOf } from './agents/claude-code/resolve/budget.ts';
export type { Inventory, ListingEntry } from './agents/claude-code/resolve/inventory.ts';
export { resolve } from './agents/claude-code/resolve/resolve.ts';
export { editSection } from './agents/claude-code/settings/edit.ts';
export { writtenFileOf } from './agents/claude-code/settings/layers.ts';
export { invalidSettingsError, withCurrentGuards } from './agents/claude-code/settings/set-keys.ts';
export { parseSettings, settingsEncoding } from './agents/claude-code/settings/settings-file.ts';
export type { Snapshot } from './agents/claude-code/snapshot/snapshot.ts';
export { takeSnapshot } from './agents/claude-code/snapshot/take-snapshot.ts';
export { knownProjects } from './agents/claude-code/snapshot/user-state.ts';
export { withFolder } from './agents/claude-code/snapshot/with-folder.ts';
export { type ChangedSince, withLearnt } from './agents/claude-code/transcripts/learn.ts';
export {
  isTranscriptFolder,
  ListingFinder,
  type SentListing,
  sharedTranscriptFolder,
} from './agents/claude-code/transcripts/sent-listing.ts';
export { addUses, isUse, USE_MARKS, type Use } from './agents/claude-code/transcripts/uses.ts';
export { NO_RESULT, type Observation, observationOf, trialArguments } from './agents/claude-code/trials/observation.ts';
export { faultOfRequest, refusalOfTrial } from './agents/claude-code/trials/refusal.ts';
export { findUnread, searchInTasks } from './agents/claude-code/unread/find-unread.ts';
export type { SearchResult } from './agents/claude-code/unread/unread-skill.ts';
export { CLAUDE_CODE_VERSION, MODEL_CHOICES } from './agents/claude-code/version.ts';
export { OTHER_AGENTS } from './agents/other-agents.ts';
export { foundAgentIds } from './agents/other-folders.ts';
export { isLoaded } from './agents/shared/skills.ts';
export { editSwitches, switchesIn, tidySwitches } from './agents/switching/edit-switches.ts';
export { compareNames, groupBy } from './base/collections.ts';
export { columnsOf } from './base/columns.ts';
export { type KeyEdit, removeSection } from './base/edit-json.ts';
export {
  cannotRead,
  describeFault,
  type Entry,
  type EntryType,
  type FileFault,
  type Format,
  type Open,
  type Read,
} from './base/entry.ts';
export { truncate } from './base/format.ts';
export { isTracked } from './base/git-index.ts';
export { headOf } from './base/git-refs.ts';
export { parseJson, recordOf } from './base/json.ts';
export { anchorsOf, type JsonAnchor, moveSplices } from './base/json-anchors.ts';
export { foldCase, ignoresCase, normalizePath, pathKey } from './base/path-spelling.ts';
export {
  baseName,
  expandHome,
  isMarkdown,
  isWithin,
  joinPath,
  parentOf,
  pathAndParents,
  resolvePath,
} from './base/paths.ts';
export { Refusal } from './base/refusal.ts';
export { findRepository } from './base/repository.ts';
export { applySplices, invertSplices, type Splice } from './base/splices.ts';
export { TEXT_FILE } from './base/text.ts';
export { compareTrees } from './base/trees.ts';
export { walk } from './base/walk.ts';
export { findSkillFile } from './changes/agents/row-skill.ts';
export { proposeFit } from './changes/fit/propose.ts';
export { locationOf } from './changes/guard.ts';
export { hashOfContents, readContents } from './changes/packs/install-files.ts';
export { sourcesToSync } from './changes/packs/plan-sync.ts';
export type { PluginDifferences } from './changes/packs/plugins/differences.ts';
export { planPlugins } from './changes/packs/plugins/plan-plugins.ts';
export {
  type PluginOutcome,
  type PluginPreview,
  previewOfPlugins,
  surprisesOfPlugins,
} from './changes/packs/plugins/preview.ts';
export {
  type ClaudeCall,
  isPluginKey,
  type PluginPlan,
  type PluginRequest,
} from './changes/packs/plugins/request.ts';
export { missingPlugins, ownPlugins, pluginCalled } from './changes/packs/plugins/which-plugins.ts';
export {
  argumentsOf,
  commandLineOf,
  describePluginChange,
  howToReverse,
  undoOfPlugins,
} from './changes/packs/plugins/wording.ts';
export { arrivingSkills, packEffects } from './changes/packs/report.ts';
export { type Decision, decideUpdate } from './changes/packs/update/decide.ts';
export type { FileDifference } from './changes/packs/update/differences.ts';
export { formWithHash, hashedFilesOf } from './changes/packs/update/hashes.ts';
export { type PackUpdate, type SkillUpdate, type UpdateReport, updateReport } from './changes/packs/update/report.ts';
export { type SkippedPack, sourcesToUpdate } from './changes/packs/update/sources.ts';
export { searchedSource } from './changes/packs/update/targets.ts';
export { readPins } from './changes/plan-facts.ts';
export { changeableSkill, PICKED_UP, type Planner, RELOAD_PLUGINS } from './changes/planner.ts';
export { listingEffect, nameEffects } from './changes/preview/effect.ts';
export { type Patch, patchOf, pathsOf, usersPathsOf, viewOf } from './changes/preview/operation-view.ts';
export { previewChange } from './changes/preview/preview.ts';
export { profileCalled, readProfiles } from './changes/profiles/profiles.ts';
export { remediesFor } from './changes/remedies.ts';
export { defaultLayer } from './changes/settings/target.ts';
export { acceptedClashes } from './changes/skills/accepted.ts';
export { type Archived, readArchive } from './changes/skills/archive.ts';
export { choicesForConflict, choicesForSkill } from './changes/skills/choices.ts';
export { compareCopies } from './changes/skills/compare.ts';
export { acceptedLast, conflictRows } from './changes/skills/conflict-rows.ts';
export { itemPathOf } from './changes/skills/content.ts';
export { scopeForLayer } from './changes/skills/destination.ts';
export { directoryOf } from './changes/skills/path-bases.ts';
export { editableText } from './changes/skills/plan-edits.ts';
export { type FixNote, planSafeFixes } from './changes/skills/plan-safe-fixes.ts';
export { assertKeepsUnsaved, inverseOf } from './changes/undo-effects.ts';
export { type CheckerOptions, HealthChecker } from './checks/health/checker.ts';
export { rootOf } from './checks/health/config.ts';
export {
  describeConfigEffect,
  dismissedFindings,
  FINDING_STATES,
  failsCheck,
  groupFindings,
  healthHeadline,
  isIncomplete,
  type MergedFinding,
  type SortedFindings,
  sharedMessage,
  sortFindings,
  totalIn,
} from './checks/health/report.ts';
export { isErrorOrWarning } from './checks/health/rule.ts';
export { RULES, RULES_FOR_ANY_AGENT, RULES_FOR_OTHER_AGENTS } from './checks/health/rules.ts';
export {
  judgeShellLines,
  lookUpWithShellLines,
  type WithShell,
  withShellLines,
} from './checks/shell-lines.ts';
export { keptRequests, requestsInEvalSet, type TrialRequest } from './checks/trials/requests.ts';
export {
  chosenOf,
  describePartialRun,
  describeRun,
  runsOfSkill,
  type TrialRun,
  tallyOf,
} from './checks/trials/score.ts';
export { isBroad } from './checks/trust/facts.ts';
export { type TrustReader, type TrustReport, trustReport, trustSteps } from './checks/trust/gather.ts';
export { countByKind, trustOfPack } from './checks/trust/installed-pack.ts';
export { pluginTrust } from './checks/trust/plugin-trust.ts';
export { maskSecrets } from './checks/trust/secrets.ts';
export { type SkillContents, skillTrust } from './checks/trust/skill-trust.ts';
export type { SetSwitches } from './model/change.ts';
export {
  type Change,
  type CreateLink,
  type EditLock,
  type FileContents,
  type Install,
  type Move,
  NoEffect,
  type Offer,
  type Operation,
  type SetKeys,
  type WriteText,
} from './model/change.ts';
export { EDITABLE_FIELDS, SWITCH_FIELDS } from './model/editable-fields.ts';
export type { Machine, Scenario } from './model/machine.ts';
export type { AgentSkill, OtherAgent, OtherInventory } from './model/other-agent.ts';
export type { Fetched, LeftOut, Progress, Source } from './model/pack.ts';
export { OWN_SCOPES, READ_ONLY_SCOPES } from './model/scopes.ts';
export { contentHash } from './packs/content-hash.ts';
export {
  credentialsIn,
  entryWithoutCredentials,
  markCredentials,
  restoreCredentials,
} from './packs/entry-credentials.ts';
export type { HashReader } from './packs/installed-files.ts';
export { readLockFiles } from './packs/lock-files.ts';
export { onlyInLockFiles } from './packs/lock-packs.ts';
export { editLockText, emptyLockText, entriesInLockText, isEmptyLockText } from './packs/lock-text.ts';
export type { Pack, Packs } from './packs/pack.ts';
export { packCalled, packNameOf } from './packs/pack-names.ts';
export { pristineFile, pristineParts, readPristine } from './packs/pristine.ts';
export { readPacks } from './packs/read-packs.ts';
export { textWithoutCredentials } from './packs/sources/credentials.ts';
export { fetchedFolderOf, readFetched } from './packs/sources/fetched.ts';
export { searchSource, skillAt, skillsIn } from './packs/sources/find-skills.ts';
export { type GitSource, gitSource, isCommitId } from './packs/sources/git-source.ts';
export { SOURCE_LIMITS, tooManyBytes, tooManyFiles } from './packs/sources/limits.ts';
export { faultOfPath, TakenPaths } from './packs/sources/names.ts';
export {
  fileUrlOf,
  parseSource,
  pathOutsideProject,
} from './packs/sources/parse-source.ts';
export { filesOfSkill, LEAVES_SKILL } from './packs/sources/skill-files.ts';
export { plan } from './plan.ts';
export * from './presentation.ts';
export { agentRow } from './reports/agents/cells.ts';
export { claudeSkills } from './reports/agents/claude-skills.ts';
export { agentMatrix, inFirstOrder, type Matrix, type MatrixRow } from './reports/agents/matrix.ts';
export { agentHeadline, agentListingHeadline, rowsCalled } from './reports/agents/one-agent.ts';
export { PredictedAgent, shownAgents } from './reports/agents/predicted-agent.ts';
export { matrixSummary, searchFor, searchRows } from './reports/agents/report.ts';
export { agentStatusLabel, namesOnlyReason, notReadOf } from './reports/agents/statuses.ts';
export { conflictsHeadline, findConflicts, holdersOfName } from './reports/conflicts.ts';
export { listingLine, listingText, listingTotals, markOf } from './reports/listing.ts';
export { lookUp, lookUpLoaded } from './reports/look-up.ts';
export { idleOverrides, listOverrides } from './reports/overrides.ts';
export { type PackFacts, packRow, packsReport, skillSource } from './reports/packs/pack-rows.ts';
export { packShares } from './reports/packs/shares.ts';
export { pluginVerdicts } from './reports/plugins.ts';
export { type ProjectColumn, projectColumn, projectsHeadline, projectsTable } from './reports/projects.ts';
export { groupByName, type NameGroup, queryGroups, skillsHeadline } from './reports/rows.ts';
export { entryTextOf } from './reports/segments.ts';
export { skillDocument } from './reports/skill-document.ts';
export { type Activities, activitiesOf, isNeverUsed, isOnlyTyped } from './reports/usage/activity.ts';
export { costsHeadline, costsOf } from './reports/usage/costs.ts';
export type { Variation } from './reports/verification/explain-differences.ts';
export { NOTHING_SENT, verify } from './reports/verification/verify.ts';
export { settersOf, why } from './reports/why.ts';
export { editorFields, setEditorFields } from './skill-file/editor-fields.ts';
export { readHead } from './skill-file/skill-head.ts';
