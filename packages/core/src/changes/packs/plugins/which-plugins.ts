// Which plugins `sync`, `update` and `remove` mean.
import { marketplaceFinder } from '../../../agents/claude-code/plugins/marketplaces.ts';
import { isPluginOn, splitKey } from '../../../agents/claude-code/plugins/plugin.ts';
import { readInstallRecords } from '../../../agents/claude-code/plugins/records.ts';
import type { Inventory } from '../../../agents/claude-code/resolve/inventory.ts';
import type { Snapshot } from '../../../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../../../base/entry.ts';
import { packCalled } from '../../../packs/pack-names.ts';
import { readPacks } from '../../../packs/read-packs.ts';
import { isPluginKey, pluginContextOf } from './request.ts';

/** The plugins that settings turn on, though their files or their marketplace are not on this machine. */
export function missingPlugins(open: Open, snapshot: Snapshot): string[] {
  const context = pluginContextOf(open, snapshot);
  const marketplaceOf = marketplaceFinder(context);
  const { byKey } = readInstallRecords(context);
  const isInstalled = (key: string): boolean =>
    byKey.get(key)?.some(({ appliesHere, root }) => appliesHere && root?.type === 'directory') ?? false;
  return snapshot.plugins
    .filter((plugin) => plugin.fault && isPluginKey(plugin.key) && isPluginOn(plugin, snapshot.settings))
    .map(({ key }) => key)
    .filter((key) => !isInstalled(key) || !marketplaceOf(splitKey(key).marketplace));
}

/** The key of the marketplace plugin that a user means by the name of a pack. Undefined for any other pack. */
export function pluginCalled(open: Open, inventory: Inventory, typed: string): string | undefined {
  const { kind, name } = packCalled(readPacks(open, inventory), typed);
  return kind === 'plugin' && isPluginKey(name) ? name : undefined;
}

/** The plugins that the user has installed for this project or for all. */
export const ownPlugins = (open: Open, snapshot: Snapshot): string[] =>
  [...readInstallRecords(pluginContextOf(open, snapshot)).byKey]
    .filter(
      ([key, own]) => isPluginKey(key) && own.some(({ appliesHere, scope }) => appliesHere && scope !== 'managed'),
    )
    .map(([key]) => key);
