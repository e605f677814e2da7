import { findEntry, marketplaceFinder } from './marketplaces.ts';
import { type PluginContext, splitKey } from './plugin.ts';
import { type InstallRecord, readInstallRecords } from './records.ts';

/** Whether Claude Code, as it starts, uninstalls a plugin that its marketplace no longer lists. */
export function removesDelistedPlugin(context: PluginContext): boolean {
  const { byKey, fault } = readInstallRecords(context);
  if (fault) return false;
  // It does so even for a marketplace that a policy blocks.
  const marketplaceOf = marketplaceFinder({ ...context, layers: [] });
  return [...byKey].some(([key, records]) => {
    if (!isRemovable(context, key, records)) return false;
    const marketplace = marketplaceOf(splitKey(key).marketplace);
    if (!marketplace || 'cause' in marketplace) return false;
    return marketplace.catalogue.forceRemoveDeletedPlugins === true && !findEntry(marketplace, splitKey(key).name);
  });
}

/** Whatever scope its records give, a plugin counts as installed by the managed, user or local settings that enable it. */
function isRemovable({ layers }: PluginContext, key: string, records: InstallRecord[]): boolean {
  const enabledIn = layers.filter(({ values }) => values.enabledPlugins.get(key) === true).map(({ layer }) => layer);
  if (records.length === 0 || enabledIn.includes('managed')) return false;
  if (enabledIn.includes('user') || enabledIn.includes('local')) return true;
  return records.some(({ appliesHere, scope }) => appliesHere && scope !== 'managed');
}
