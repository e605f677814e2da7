import {
  dismissedFindings,
  type Finding,
  type Inventory,
  isErrorOrWarning,
  type Offer,
  type PredictedAgent,
  repeatsReason,
  type Skill,
} from '@skillscope/core';
import { healthCheckerFor } from './health-checker.ts';
import type { Workspace } from './workspace.ts';

/**
 * The errors and warnings of some copies that their reasons do not tell already, such as a misspelt field. `fixes` also
 * covers those that a reason tells.
 */
export function checkCopies(
  workspace: Workspace,
  inventory: Inventory,
  copies: Skill[],
  agents: PredictedAgent[] = [],
): { findings: Finding[]; fixes: Offer[] } {
  if (copies.length === 0) return { findings: [], fixes: [] };
  const checker = healthCheckerFor(workspace, inventory, { agents });
  const isDismissed = dismissedFindings(workspace.files.open, workspace.dataDir);
  const found = copies.flatMap((skill) =>
    checker
      .ofSkill(skill)
      .filter(
        (finding) => isErrorOrWarning(finding.severity) && finding.silencedBecause === null && !isDismissed(finding),
      )
      .map((finding) => ({ finding, isTold: repeatsReason(skill, finding.message) })),
  );
  return {
    findings: found.filter(({ isTold }) => !isTold).map(({ finding }) => finding),
    fixes: found.flatMap(({ finding }) => finding.fix ?? []),
  };
}
