import { firstDifference } from '../../../agents/claude-code/plugins/first-difference.ts';
import type { Inventory } from '../../../agents/claude-code/resolve/inventory.ts';
import type { Open } from '../../../base/entry.ts';
import type { Note } from '../../../model/change.ts';
import { NOTHING_TO_RELOAD, RELOAD_PLUGINS } from '../../planner.ts';
import { type ListingEffect, listingEffect, type NameEffect, nameEffects } from '../../preview/effect.ts';
import type { PluginChange, PluginPlan, PluginRequest } from './request.ts';
import { commandLineOf, summaryOfPlugins, undoOfPlugins, warningsOfPlugins } from './wording.ts';

export interface PluginPreview extends Pick<PluginPlan, 'marketplaces' | 'skipped' | 'notes'> {
  summary: string;
  plugins: PluginChange[];
  /** False if some files could not be read, so that no findings does not mean clean. */
  isComplete: boolean;
  /** What would be run, as the user would type it. Empty if there is nothing to do. */
  commands: string[];
  /** That undo cannot take it back, and what does. */
  undo: string;
  reload: string;
  names: NameEffect[];
  listing: ListingEffect;
}

export function previewOfPlugins(
  { action, plugins: keys }: PluginRequest,
  plan: PluginPlan,
  { before, after }: { before: Inventory; after: Inventory },
): PluginPreview {
  const { changes, calls, marketplaces, skipped } = plan;
  const asked = changes.map(({ key }) => key).filter((key) => keys.includes(key));
  return {
    summary: summaryOfPlugins(action, asked.length > 0 ? asked : keys),
    plugins: changes.map(({ files: _, ...change }) => change),
    marketplaces,
    skipped,
    isComplete: changes.every(({ unread }) => unread === null),
    commands: calls.map(commandLineOf),
    notes: [...warningsOfPlugins(plan), ...plan.notes, ...(action === 'remove' ? [] : faultsOf(after, plan, 'would'))],
    undo: calls.length > 0 ? undoOfPlugins(calls) : '',
    reload: calls.length > 0 ? RELOAD_PLUGINS : NOTHING_TO_RELOAD,
    names: nameEffects(before, after, []),
    listing: listingEffect(before, after),
  };
}

function faultsOf({ snapshot }: Inventory, { changes }: PluginPlan, verb: 'would' | 'does'): Note[] {
  const isChanged = (key: string): boolean => changes.some((one) => one.key === key && (one.files || verb === 'does'));
  return snapshot.plugins.flatMap(({ key, fault }) =>
    fault && isChanged(key) ? { text: `${key} ${verb} not load: ${fault.cause}.` } : [],
  );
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
