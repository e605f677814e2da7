import { splitKey } from '../../../agents/claude-code/plugins/plugin.ts';
import type { Snapshot } from '../../../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../../../base/entry.ts';
import { Refusal } from '../../../base/refusal.ts';
import { ExpectedFiles } from './expected-files.ts';
import { type FoundMarketplace, marketplaceFor } from './marketplaces.ts';
import { planInstall, type StepPlanner } from './plan-install.ts';
import { planRemove, planUpdate } from './plan-installed.ts';
import {
  assertPluginKey,
  type ClaudeCall,
  call,
  type PluginPlan,
  type PluginPlanner,
  type PluginRequest,
  type PluginStep,
  pluginContextOf,
} from './request.ts';

const PLANS = { install: planInstall, update: planUpdate, remove: planRemove };

/** A plugin that cannot be dealt with is skipped, with the reason. `fetch` is the only way to the network. */
export async function planPlugins(
  open: Open,
  snapshot: Snapshot,
  { action, plugins, scope }: PluginRequest,
  fetch: PluginPlanner['fetch'],
): Promise<PluginPlan> {
  for (const key of plugins) assertPluginKey(key);
  const base = { context: pluginContextOf(open, snapshot), snapshot, fetch };
  const found = new Map<string, FoundMarketplace>();
  const planner: StepPlanner = {
    ...base,
    expected: new ExpectedFiles(base.context),
    planned: new Set(),
    async marketplaceOf(key) {
      const marketplace = found.get(splitKey(key).marketplace) ?? (await marketplaceFor(base, key));
      found.set(marketplace.name, marketplace);
      return marketplace;
    },
  };

  const steps: PluginStep[] = [];
  const skipped: PluginPlan['skipped'] = [];
  for (const key of new Set(plugins)) {
    try {
      steps.push(await PLANS[action](planner, key, scope));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped.push({ key, because: error.reason });
    }
  }

  const changes = steps.flatMap((step) => step.changes);
  const marketplaces = [...found.values()].flatMap((marketplace) => {
    const { name, declared } = marketplace;
    if (!declared || !changes.some(({ key }) => splitKey(key).marketplace === name)) return [];
    planner.expected.useMarketplace(marketplace);
    return { name, source: declared.address, declaredIn: declared.file };
  });
  // A project's marketplace is declared for that project alone, and its shared file stays as it is.
  const layer = snapshot.project === null ? 'user' : 'local';
  const adding = marketplaces.map(
    ({ name, source }): ClaudeCall => ({
      ...call('marketplace add', source, layer),
      reverse: [call('marketplace remove', name, layer)],
    }),
  );
  const calls = [...adding, ...steps.flatMap((step) => step.calls)];
  return {
    changes,
    marketplaces,
    skipped,
    calls: [...new Map(calls.map((one) => [JSON.stringify(one), one])).values()],
    notes: steps.flatMap(({ notes }) => notes),
    expected: calls.length > 0 ? planner.expected.operations() : [],
  };
}
