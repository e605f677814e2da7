import {
  describeConfigEffect,
  dismissedFindings,
  type FindingGroup,
  findRepository,
  isWithin,
  Refusal,
  rootOf,
  sortFindings,
  totalIn,
} from '@skillscope/core';
import { type AgentChoice, agentsToCheck, isAbout } from './check-agents.ts';
import { isolate } from './check-isolated.ts';
import { checkTargetOf } from './check-target.ts';
import { healthCheckerFor } from './health-checker.ts';
import type { Request } from './request.ts';
import type { Workspace } from './workspace.ts';

export interface CheckOptions extends AgentChoice {
  ignoresConfig?: boolean;
}

export interface CheckReport {
  /** How many skills and commands were looked at. */
  checked: number;
  dismissed: number;
  groups: FindingGroup[];
  /** `effect` says in a sentence what the config hides. */
  config: { file: string; silenced: number; lowered: number; effect: string | null } | null;
  /** The root of the git repository that holds what was checked. */
  repository: string | undefined;
}

export const NOTHING_TO_ISOLATE =
  'With --isolated there is nothing to check here. Name a folder, or run it in a project.';

/** Checks the whole setup, or only `path` as if it were installed in that setup. */
export function checkHealth(own: Workspace, request: Request, path?: string, options: CheckOptions = {}): CheckReport {
  const { isIsolated, ignoresConfig = false } = options;
  const target = checkTargetOf(own.files.open, request, path);
  const { workspace, open } = isIsolated ? isolate(own, target.request) : { workspace: own, open: own.files.open };
  const inventory = target.inventoryIn(workspace, open);
  const root = rootOf(open, inventory.snapshot);
  if (isIsolated && root === undefined) throw new Refusal(NOTHING_TO_ISOLATE);

  const isInside = (file: string | null): boolean =>
    target.holds(file) && (!isIsolated || isWithin(root ?? '', file ?? ''));
  const skills = inventory.skills.filter(({ file }) => isInside(file));
  const agents = agentsToCheck(workspace, target, inventory, options);
  const checker = healthCheckerFor(workspace, inventory, { isAuthor: path !== undefined, ignoresConfig, agents });
  const findings = [
    ...checker.ofSetup().filter(({ file }) => isInside(file) || file === checker.config?.file),
    ...skills.flatMap((skill) => checker.ofSkill(skill)),
  ];
  // An empty target is an error, so that a mistyped path in CI does not look like a clean result.
  if (target.path && skills.length === 0 && findings.length === 0)
    throw new Refusal(`There is no skill, command or plugin in ${target.path}.`);

  const sorted = sortFindings(findings.filter(isAbout(options.asked)), dismissedFindings(open, workspace.dataDir));
  const effects = { silenced: totalIn(sorted.silenced), lowered: sorted.lowered, effect: describeConfigEffect(sorted) };
  return {
    checked: skills.length,
    dismissed: totalIn(sorted.dismissed),
    groups: sorted.standing,
    config: checker.config ? { file: checker.config.file, ...effects } : null,
    repository: root && findRepository(open, root)?.root,
  };
}
