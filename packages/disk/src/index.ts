export { matrixOf, otherAgents } from './agents.ts';
export { listArchive, listArchivedFiles, readArchivedFile } from './archive.ts';
export { checkHealth } from './check.ts';
export { type FixOutcome, fixFindings } from './check-fix.ts';
export { openUncached } from './files/file-cache.ts';
export { canonicalPath } from './files/stored-spelling.ts';
export { absolutePath, causeOf, errorCode } from './files/system-paths.ts';
export { fitProposal } from './fit.ts';
export { healthCheckerFor } from './health-checker.ts';
export { applyIntent, type Outcome, previewIntent, previewOperations, redoChange, undoChange } from './intents.ts';
export { inventoryWithText } from './inventory-with.ts';
export { loadAgents, predictAgents } from './load-agents.ts';
export { searchEverywhere, searchWithPauses } from './look-up.ts';
export { machineOf, userDataDir } from './machine.ts';
export { changePlugins, previewPlugins, refuseToStartClaude } from './packs/claude-plugins.ts';
export { fetchMissing } from './packs/fetch-missing.ts';
export { fetchSource } from './packs/fetch-source.ts';
export { fetchUpdates, reportUpdates } from './packs/fetch-updates.ts';
export { type PackPreview, previewPacks } from './packs/preview-packs.ts';
export { hashReader, packReader } from './read-packs.ts';
export type { Request } from './request.ts';
export {
  listSupportingFiles,
  pathInSkill,
  readSkillText,
  readSupportingFile,
} from './skill-files.ts';
export { checkCopies } from './skill-findings.ts';
export type { Depth } from './transcripts/transcripts.ts';
export { verifyListing } from './transcripts/verify-listing.ts';
export { findRegistryPolicy } from './trials/registry-policy.ts';
export { requestsFor } from './trials/requests.ts';
export { readRuns, resultsFile } from './trials/results.ts';
export { TrialRunner } from './trials/runner.ts';
export { contentsOf, readTrust, trustReader } from './trust.ts';
export { Workspace } from './workspace.ts';
export { plannerFor, writerOf } from './writing.ts';
