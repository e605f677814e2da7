import { isPluginOn } from '../../../agents/claude-code/plugins/plugin.ts';
import { outranking } from '../../../agents/claude-code/settings/layers.ts';
import { invalidSettingsError, layerFileOf } from '../../../agents/claude-code/settings/set-keys.ts';
import type { Snapshot } from '../../../agents/claude-code/snapshot/snapshot.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Note } from '../../../model/change.ts';
import { LAYER_LABELS, type WritableLayer } from '../../../model/states.ts';
import { defaultLayer, policyNote } from '../../settings/target.ts';
import type { ExpectedFiles } from './expected-files.ts';
import type { FoundMarketplace } from './marketplaces.ts';
import { type OfferedPlugin, offeredPlugin } from './offered.ts';
import { call, isPluginKey, type PluginPlanner, type PluginStep, uninstallCall } from './request.ts';

export interface StepPlanner extends PluginPlanner {
  expected: ExpectedFiles;
  /** The plugins that earlier steps install. */
  planned: Set<string>;
  marketplaceOf(key: string): Promise<FoundMarketplace>;
}

export async function planInstall(planner: StepPlanner, key: string, given?: WritableLayer): Promise<PluginStep> {
  const { snapshot, expected, planned } = planner;
  if (planned.has(key)) return { changes: [], calls: [], notes: [] };
  const scope = given ?? defaultScope(snapshot, key);
  const target = layerFileOf(snapshot, scope);
  if (target.fault) throw invalidSettingsError(target.file, target.fault);
  const higher = outranking(snapshot.layers, target, 'enabledPlugins', key);
  const offIn = higher?.values.enabledPlugins.get(key) === false ? higher : undefined;
  if (offIn?.layer === 'managed') throw new Refusal(policyNote(key, offIn).text);

  const marketplace = await planner.marketplaceOf(key);
  const earlier = expected.installsOf(key).find((record) => record.scope === scope);
  if (earlier?.root?.type === 'directory' && !marketplace.declared) return alreadyInstalled(planner, key, scope);
  const plugin = await offeredPlugin(planner, marketplace, key);
  const needed = await dependenciesToInstall(planner, plugin);
  const all = [...needed, { plugin, neededBy: null }];
  for (const { plugin: one } of all) {
    const replaced = expected.installsOf(one.key).find((record) => record.scope === scope);
    if (replaced?.root?.type !== 'directory') expected.install(one, scope, replaced);
    if (one.files) expected.setSwitch(target, one.key, true);
    planned.add(one.key);
  }
  if (offIn && plugin.files) expected.setSwitch(offIn, key, true);

  const wasOn = snapshot.layers.some(({ values }) => values.enabledPlugins.get(key) === true);
  return {
    changes: all.toReversed().map(({ plugin: { key, version, unread, files }, neededBy }) => ({
      key,
      scope,
      version: { before: null, after: version ?? null },
      neededBy,
      unread,
      files,
    })),
    calls: [
      { ...call('install', key, scope), reverse: all.toReversed().map((one) => uninstallCall(one.plugin.key, scope)) },
      ...(plugin.startsOff && !wasOn ? [{ ...call('enable', key, scope), reverse: [] }] : []),
    ],
    notes: offIn
      ? [
          turnOnNote(
            `"${LAYER_LABELS[offIn.layer]}" turns ${key} off and ranks higher, so it stays off here. This preview shows it as if it were on.`,
            key,
            'local',
          ),
        ]
      : [],
  };
}

/** Where settings name it already, and else where any other pack goes. */
function defaultScope({ settings, project, machine }: Snapshot, key: string): WritableLayer {
  const { value, layer } = settings.enabledPlugins.get(key) ?? {};
  if (value !== undefined && (layer === 'user' || layer === 'project' || layer === 'local')) return layer;
  return layer === 'managed' || defaultLayer(project, machine) === 'user' ? 'user' : 'project';
}

const turnOnNote = (text: string, plugin: string, layer: WritableLayer): Note => ({
  text,
  offer: { label: `Turn ${plugin} on`, intent: { type: 'set-plugin', plugin, state: 'on', layer } },
});

function alreadyInstalled({ snapshot }: StepPlanner, key: string, scope: WritableLayer): PluginStep {
  const text = `${key} is already installed for "${LAYER_LABELS[scope]}"`;
  const { value, layer } = snapshot.settings.enabledPlugins.get(key) ?? {};
  const note =
    value === true
      ? { text: `${text}.` }
      : turnOnNote(`${text}, but it is off.`, key, layer === 'project' || layer === 'local' ? 'local' : scope);
  return { changes: [], calls: [], notes: [note] };
}

/** In the order in which Claude Code turns them on: each before the plugin that needs it. */
export async function dependenciesToInstall(
  planner: StepPlanner,
  plugin: OfferedPlugin,
  seen = new Set([plugin.key, ...planner.planned]),
): Promise<{ plugin: OfferedPlugin; neededBy: string }[]> {
  const { plugins, settings } = planner.snapshot;
  const found: { plugin: OfferedPlugin; neededBy: string }[] = [];
  for (const key of plugin.needs.filter(isPluginKey)) {
    if (seen.has(key) || plugins.some((one) => one.key === key && !one.fault && isPluginOn(one, settings))) continue;
    seen.add(key);
    try {
      const needed = await offeredPlugin(planner, await planner.marketplaceOf(key), key);
      found.push(...(await dependenciesToInstall(planner, needed, seen)), { plugin: needed, neededBy: plugin.key });
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`It needs ${key}. ${error.reason}`) : error;
    }
  }
  return found;
}
