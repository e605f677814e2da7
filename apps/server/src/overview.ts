import {
  budgetOf,
  type ChangeEntry,
  CLAUDE_CODE_VERSION,
  conflictsHeadline,
  defaultLayer,
  isNeverUsed,
  isOnlyTyped,
  listingTotals,
  MODEL_CHOICES,
  type Skill,
  shownAgents,
  skillsHeadline,
  WRITABLE_LAYERS,
  writtenFileOf,
} from '@skillscope/core';
import { writerOf } from '@skillscope/disk';
import type { Overview } from './api.ts';
import type { LiveWorkspace } from './live-workspace.ts';
import type { View } from './view.ts';

const MAX_WAITING_SHOWN = 12;
const ALWAYS_SHOWN_RANKS = ['enterprise', 'personal', 'project', 'command', 'built-in'] as const;

/** What every screen needs, at a size that does not grow with the number of skills. */
export function overviewOf(live: LiveWorkspace, view: View, mode: Overview['mode']): Overview {
  const { inventory, conflicts, groups } = view;
  const { skills, snapshot } = inventory;
  const { project, settings } = snapshot;
  const open = conflicts.filter((conflict) => !view.isAccepted(conflict)).length;
  return {
    home: snapshot.machine.home,
    project,
    projects: live.projects.list().filter((path) => live.workspace.files.open(path).type === 'directory'),
    claudeCodeVersion: CLAUDE_CODE_VERSION,
    mode,
    pollingBecause: live.background.pollingBecause ?? null,
    otherAgents: shownAgents(view.otherAgents).map(({ column }) => column.id),
    headline: skillsHeadline(inventory),
    ownSkills: skills.filter(({ kind }) => kind !== 'built-in').length,
    conflicts: open,
    conflictsHeadline: conflictsHeadline(open, conflicts.length - open),
    conflictRanks: [
      ...new Set([...ALWAYS_SHOWN_RANKS, ...conflicts.flatMap(({ holders }) => holders.map(({ rank }) => rank))]),
    ],
    neverUsed: groups.filter((group) => group.some((skill) => isNeverUsed(skill, view.activities))).length,
    onlyTyped: groups.filter(([{ name }]) => isOnlyTyped(view.activities.get(name))).length,
    byScope: countBy(skills, 'scope'),
    byStatus: countBy(skills, 'status'),
    listing: listingTotals(inventory),
    configuredModel: budgetOf(settings, live.projects.launch.model),
    models: MODEL_CHOICES.map((id) => ({ id, columns: budgetOf(settings, id).columns })),
    layers: WRITABLE_LAYERS.toReversed().flatMap((layer) => {
      const written = writtenFileOf(snapshot.layers, layer);
      return written ? { layer, file: written.file, hasReminder: written.values.hooks.size > 0 } : [];
    }),
    voidFiles: snapshot.layers.flatMap(({ layer, file, fault, isRepairable = false }) =>
      fault && layer !== 'managed' ? { file, ...fault, isRepairable } : [],
    ),
    defaultLayer: defaultLayer(project, snapshot.machine),
    ...lastChangesOf(live, project),
    waiting: skills
      .filter(({ status }) => status === 'later')
      .slice(0, MAX_WAITING_SHOWN)
      .map((skill) => ({ name: skill.name, waitsFor: waitsFor(skill) })),
    searched: snapshot.searched,
    problems: snapshot.problems,
  };
}

/** An unreadable history must not break the page. Undo reports the cause when it is tried. */
function lastChangesOf(live: LiveWorkspace, project: string | null): Pick<Overview, 'lastChange' | 'lastUndone'> {
  const brief = (entry: ChangeEntry | undefined): ChangeEntry | null => (entry ? { ...entry, operations: [] } : null);
  try {
    const { undo, redo } = writerOf(live.workspace).nextChanges(project);
    return { lastChange: brief(undo), lastUndone: brief(redo) };
  } catch {
    return { lastChange: null, lastUndone: null };
  }
}

function countBy<Key extends 'scope' | 'status'>(skills: Skill[], key: Key): Partial<Record<Skill[Key], number>> {
  const counts: Partial<Record<Skill[Key], number>> = {};
  for (const skill of skills) counts[skill[key]] = (counts[skill[key]] ?? 0) + 1;
  return counts;
}

const waitsFor = ({ reasons }: Skill): string =>
  reasons
    .flatMap((reason) => ('paths' in reason ? reason.paths : 'directory' in reason ? `${reason.directory}/` : []))
    .join(', ');
