import {
  type Activities,
  acceptedClashes,
  acceptedLast,
  activitiesOf,
  type Conflict,
  dismissedFindings,
  type Finding,
  findConflicts,
  groupByName,
  type HealthChecker,
  type Inventory,
  type NameGroup,
  type Packs,
  type PredictedAgent,
  queryGroups,
  type RowQuery,
  readPacks,
  type Skill,
  shownAgents,
} from '@skillscope/core';
import type { Request, Workspace } from '@skillscope/disk';
import { healthCheckerFor, otherAgents } from '@skillscope/disk';
import type { Row } from './api.ts';
import { HttpError } from './errors.ts';

/** One inventory, with the reports that are worked out from it when first asked for. */
export class View {
  readonly request: Request;
  readonly inventory: Inventory;
  readonly isAccepted: (conflict: Conflict) => boolean;
  readonly isDismissed: (finding: Finding) => boolean;
  readonly createdAt = Date.now();
  private readonly workspace: Workspace;
  private cachedActivities: Activities | undefined;
  private cachedAgents: PredictedAgent[] | undefined;
  private cachedChecker: HealthChecker | undefined;
  private cachedGroups: NameGroup[] | undefined;
  private cachedConflicts: Conflict[] | undefined;
  private cachedPacks: Packs | undefined;
  private lastQuery: { key: string; groups: NameGroup[]; rows: Row[] } | undefined;

  constructor(workspace: Workspace, request: Request) {
    this.workspace = workspace;
    this.request = request;
    this.inventory = workspace.inventory(request);
    this.isAccepted = acceptedClashes(workspace.files.open, workspace.dataDir);
    this.isDismissed = dismissedFindings(workspace.files.open, workspace.dataDir);
  }

  get otherAgents(): PredictedAgent[] {
    this.cachedAgents ??= otherAgents(this.workspace, this.request);
    return this.cachedAgents;
  }

  get checker(): HealthChecker {
    this.cachedChecker ??= healthCheckerFor(this.workspace, this.inventory, { agents: shownAgents(this.otherAgents) });
    return this.cachedChecker;
  }

  findingsOf(skill: Skill): Finding[] {
    return this.checker
      .ofSkill(skill)
      .filter((finding) => finding.silencedBecause === null && !this.isDismissed(finding));
  }

  get activities(): Activities {
    this.cachedActivities ??= activitiesOf(this.inventory, this.workspace.useIndex.uses(), this.createdAt);
    return this.cachedActivities;
  }

  get groups(): NameGroup[] {
    this.cachedGroups ??= groupByName(this.inventory);
    return this.cachedGroups;
  }

  get packs(): Packs {
    this.cachedPacks ??= readPacks(this.workspace.files.open, this.inventory);
    return this.cachedPacks;
  }

  /** Those that the user has accepted come last. */
  get conflicts(): Conflict[] {
    this.cachedConflicts ??= acceptedLast(findConflicts(this.inventory), this.isAccepted);
    return this.cachedConflicts;
  }

  /** Scrolling asks the same question many times over, so the last answer is kept. */
  query({ search, scopes, statuses, packs, neverUsed, onlyTyped, sort, descending }: RowQuery): {
    groups: NameGroup[];
    rows: Row[];
  } {
    const query = { search, scopes, statuses, packs, neverUsed, onlyTyped, sort, descending };
    const key = JSON.stringify(query);
    if (this.lastQuery?.key !== key) {
      const groups = queryGroups(this.groups, query, {
        home: this.inventory.snapshot.machine.home,
        activities: this.activities,
        readPacks: () => this.packs,
      });
      const rows: Row[] = [];
      for (const group of groups) for (const skill of group) rows.push({ skill, isCopy: skill !== group[0] });
      this.lastQuery = { key, groups, rows };
    }
    return this.lastQuery;
  }

  /** Files are reached only through a skill of the inventory, never by a path from the request. */
  skill(id: string): Skill {
    const skill = this.inventory.skills.find((candidate) => candidate.id === id);
    if (!skill) throw new HttpError(404, 'This skill is not there any more.');
    return skill;
  }
}

/** Keeps a slow report for as long as its view lasts, since scrolling asks for it again and again. */
export function memoizePerView<Report>(compute: (view: View) => Report): (view: View) => Report {
  const reports = new WeakMap<View, Report>();
  return (view) => {
    const report = reports.get(view) ?? compute(view);
    reports.set(view, report);
    return report;
  };
}
