import { firstDifference } from '../../../agents/claude-code/plugins/first-difference.ts';
import type { Inventory } from '../../../agents/claude-code/resolve/inventory.ts';
import type { Open } from '../../../base/entry.ts';
import { groupOf, plainFact } from '../../../checks/trust/facts.ts';
import type { TrustItem } from '../../../checks/trust/report.ts';
import type { SkillContents } from '../../../checks/trust/skill-trust.ts';
import type { Note } from '../../../model/change.ts';
import type { Skill } from '../../../model/inventory.ts';
import type { OfferedSkill } from '../../../model/pack.ts';
import { NOTHING_TO_RELOAD, RELOAD_PLUGINS } from '../../planner.ts';
import { listingEffect, nameEffects } from '../../preview/effect.ts';
import type { Preview } from '../../preview/preview.ts';
import { type PackEffects, packEffects } from '../report.ts';
import { differencesOfPlugins, type PluginDifferences, type PluginVersion } from './differences.ts';
import type { PluginChange, PluginPlan, PluginRequest } from './request.ts';
import { commandLineOf, summaryOfPlugins, undoOfPlugins, warningsOfPlugins } from './wording.ts';

/** The report that every change of packs has, and what is particular to plugins. It has no operations of Skillscope's. */
export interface PluginPreview extends Preview, PackEffects, Pick<PluginPlan, 'marketplaces' | 'skipped'> {
  skills: OfferedSkill[];
  plugins: PluginChange[];
  /** False if some files could not be read, so that no findings does not mean clean. */
  isComplete: boolean;
  /** Only for an update. */
  differences: PluginDifferences | null;
  /** What would be run, as the user would type it. Empty if there is nothing to do. */
  commands: string[];
  /** That undo cannot take it back, and what does. */
  undo: string;
}

/** `id` is that of the line in the history, or null if nothing was run. `undo` says how to reverse the change. */
export interface PluginOutcome {
  id: number | null;
  summary: string;
  notes: Note[];
  undo: string;
  reload: string;
}

/** The files and the inventory, before or after the change. */
interface PluginState {
  inventory: Inventory;
  open: Open;
  contentsOf(skill: Skill): SkillContents;
}

export function previewOfPlugins(
  { action, plugins: wanted }: PluginRequest,
  plan: PluginPlan,
  before: PluginState,
  after: PluginState,
): PluginPreview {
  const { changes, calls, marketplaces, skipped } = plan;
  const asked = changes.map(({ key }) => key).filter((key) => wanted.includes(key));
  const keys = changes.filter(({ files }) => files).map(({ key }) => key);
  const next = versionIn(after, before.inventory, keys);
  const isUpdate = action === 'update' && keys.length > 0;
  return {
    summary: summaryOfPlugins(action, asked.length > 0 ? asked : wanted),
    operations: [],
    notes: [...warningsOfPlugins(plan), ...plan.notes, ...faultsOf(after.inventory, plan, 'would')],
    reload: calls.length > 0 ? RELOAD_PLUGINS : NOTHING_TO_RELOAD,
    names: nameEffects(before.inventory, after.inventory, []),
    listing: listingEffect(before.inventory, after.inventory),
    elsewhere: [],
    ties: [],
    ...next.effects,
    trust: [...changes.flatMap(unreadItem), ...next.trust],
    skills: action === 'install' ? next.skills.filter(({ status }) => status !== 'not-loaded').map(offered) : [],
    plugins: changes.map(({ files: _, ...change }) => change),
    marketplaces,
    skipped,
    isComplete: changes.every(({ unread }) => unread === null),
    differences: isUpdate ? differencesOfPlugins(versionIn(before, before.inventory, keys), next) : null,
    commands: calls.map(commandLineOf),
    undo: calls.length > 0 ? undoOfPlugins(calls) : '',
  };
}

function versionIn(
  { inventory, open, contentsOf }: PluginState,
  before: Inventory,
  keys: string[],
): PluginVersion & { effects: PackEffects } {
  const plugins = inventory.snapshot.plugins.filter(({ key }) => keys.includes(key));
  const skills = inventory.skills.filter(({ plugin }) => plugin !== null && keys.includes(plugin));
  const effects = packEffects({
    before,
    after: inventory,
    openAfter: open,
    arriving: skills,
    pluginKeys: keys,
    contentsOf,
  });
  const roots = new Map(plugins.flatMap(({ key, root }) => (root ? [[key, open(root)] as const] : [])));
  return { skills, trust: effects.trust, roots, effects };
}

const offered = ({ name, description }: Skill): OfferedSkill => ({
  name,
  description,
  installAs: name,
  outcome: 'install',
  takenBy: null,
  isInstalled: false,
  leftOut: [],
});

function unreadItem({ key, unread }: PluginChange): TrustItem[] {
  if (unread === null) return [];
  const groups = groupOf('unread', [`Its files: ${unread}`], plainFact);
  const reach = 'What it can run is unknown.';
  return [
    {
      id: `unread:${key}`,
      name: key,
      type: 'plugin',
      source: 'Plugin',
      isFromProject: false,
      file: null,
      reach,
      groups,
    },
  ];
}

function faultsOf({ snapshot }: Inventory, { changes }: PluginPlan, verb: 'would' | 'does'): Note[] {
  const isChanged = (key: string): boolean => changes.some((one) => one.key === key && (one.files || verb === 'does'));
  return snapshot.plugins
    .filter(({ key }) => isChanged(key))
    .flatMap(({ key, fault, notes }) => [
      ...(fault ? [{ text: `${key} ${verb} not load: ${fault.cause}.` }] : []),
      ...(verb === 'would' ? notes.map(({ cause }) => ({ text: `${key}: ${cause}.` })) : []),
    ]);
}

/** Where what Claude Code installed is not what was previewed, as when the source moved on in between. */
export function surprisesOfPlugins(open: Open, now: Inventory, { action }: PluginRequest, plan: PluginPlan): Note[] {
  if (action === 'remove') return [];
  const look = 'See what it can run with `skillscope trust`.';
  const texts = plan.changes.flatMap(({ key, files, unread }) => {
    const root = now.snapshot.plugins.find((plugin) => plugin.key === key)?.root;
    if (root === undefined) return [];
    if (unread || !files) return `${key} can be read now. ${look}`;
    const path = firstDifference(open(root), files);
    return path ? `Claude Code's copy of ${key} is not what the preview showed: ${path} differs. ${look}` : [];
  });
  return [...faultsOf(now, plan, 'does'), ...[...new Set(texts)].map((text) => ({ text }))];
}
