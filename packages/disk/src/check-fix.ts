import {
  type Change,
  dismissedFindings,
  type Finding,
  type FixNote,
  HealthChecker,
  isErrorOrWarning,
  isWithin,
  type Operation,
  PICKED_UP,
  planSafeFixes,
  plural,
  Refusal,
  rootOf,
} from '@skillscope/core';
import { previewFilesOf } from './changes/preview-files-of.ts';
import { type CheckOptions, NOTHING_TO_ISOLATE } from './check.ts';
import { agentsToCheck, isAbout } from './check-agents.ts';
import { checkTargetOf } from './check-target.ts';
import { FileCache } from './files/file-cache.ts';
import { type Outcome, outcomeOf } from './intents.ts';
import type { Request } from './request.ts';
import type { Workspace } from './workspace.ts';
import { plannerFor, writerOf } from './writing.ts';

interface FixOptions extends CheckOptions {
  /** Whether advice and portability findings are fixed too. */
  fixesAll: boolean;
  dryRun: boolean;
}

export interface FixOutcome extends Outcome {
  fixed: FixNote[];
  left: FixNote[];
}

/** One fault often hides the next. A file with more than this many needs a second run. */
const MAX_ROUNDS = 10;

/** Makes every safe fix as one change. */
export async function fixFindings(
  workspace: Workspace,
  request: Request,
  path: string | undefined,
  options: FixOptions,
): Promise<FixOutcome> {
  const { files } = workspace;
  const writer = writerOf(workspace);
  // Planning can outlast the lock, so it comes first. The writer refuses a file that has changed since.
  const { change, ...notes } = planFixes(workspace, request, path, options);
  const isWritten = !options.dryRun && change.operations.length > 0;
  if (!isWritten) writer.assertWritable(change);
  const id = isWritten ? (await writer.apply(workspace.realProject(request.project), () => change)).id : null;
  if (isWritten) files.recheck();
  return { ...outcomeOf(change, id), ...notes };
}

/** Plans on the user's real setup even when isolated, since that says which paths must never be written. */
function planFixes(
  workspace: Workspace,
  request: Request,
  path: string | undefined,
  options: FixOptions,
): { change: Change; fixed: FixNote[]; left: FixNote[] } {
  const { isIsolated, ignoresConfig = false, fixesAll } = options;
  const files = new FileCache();
  const target = checkTargetOf(files.open, request, path);
  const isDismissed = dismissedFindings(files.open, workspace.dataDir);
  const isWanted = (finding: Finding): boolean =>
    finding.silencedBecause === null &&
    isAbout(options.asked)(finding) &&
    (fixesAll || isErrorOrWarning(finding.severity)) &&
    (isIsolated || !isDismissed(finding));

  let operations: Operation[] = [];
  let fixed: FixNote[] = [];
  let left: FixNote[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const current = round === 0 ? files : previewFilesOf(files, operations);
    const { open } = current;
    const inventory = target.inventoryIn(workspace, open);
    const within = target.path ?? (isIsolated ? rootOf(open, inventory.snapshot) : undefined);
    if (isIsolated && within === undefined) throw new Refusal(NOTHING_TO_ISOLATE);
    const setup = { inventory, open, openUncached: open };
    const agents = agentsToCheck(workspace, target, inventory, options, current);
    const checker = new HealthChecker(setup, { isAuthor: path !== undefined, ignoresConfig, agents });
    if (checker.config?.faults.length)
      throw new Refusal(
        `${checker.config.file} has a fault, so it is not known which findings are accepted. Run check without --fix to see it.`,
      );
    const skills = inventory.skills.filter(({ file }) => file && (within === undefined || isWithin(within, file)));
    const planner = { ...plannerFor(workspace, inventory), open, confirmedPath: undefined };
    const planned = planSafeFixes(planner, checker, { skills, isWanted, within });
    left = planned.notes.filter(({ leftBecause }) => leftBecause);
    if (planned.operations.length === 0) break;
    operations = operations.concat(planned.operations);
    fixed = fixed.concat(planned.notes.filter(({ leftBecause }) => !leftBecause));
  }
  return {
    change: { summary: `Fix ${plural(fixed.length, 'finding')}`, operations, notes: [], reload: PICKED_UP },
    fixed,
    left,
  };
}
