import { findEntry, marketplaceFinder } from './marketplaces.ts';
import { type PluginContext, splitKey } from './plugin.ts';
import { readInstallRecords } from './records.ts';

/** Whether Claude Code, as it starts, uninstalls a plugin that its marketplace no longer lists. */
export function removesDelistedPlugin(context: PluginContext): boolean {
  const { byKey, fault } = readInstallRecords(context);
  if (fault) return false;
  // It does so even for a marketplace that a policy blocks.
  const marketplaceOf = marketplaceFinder({ ...context, layers: [] });
  return [...byKey].some(([key, records]) => {
    if (!records.some(({ appliesHere, scope }) => appliesHere && scope !== 'managed')) return false;
    const marketplace = marketplaceOf(splitKey(key).marketplace);
    if (!marketplace || 'cause' in marketplace) return false;
    return marketplace.catalogue.forceRemoveDeletedPlugins === true && !findEntry(marketplace, splitKey(key).name);
  });
}
