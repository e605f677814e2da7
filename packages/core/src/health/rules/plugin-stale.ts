import { textOf } from '../../files/json.ts';
import { firstDifference } from '../../plugins/first-difference.ts';
import { readManifest } from '../../plugins/manifest.ts';
import { isPluginOn } from '../../resolve/plugin-copies.ts';
import type { Rule } from '../rule.ts';

export const pluginStale: Rule = {
  id: 'plugin-stale',
  severity: 'warning',
  title: 'A plugin differs from its marketplace copy under the same version',
  explanation:
    'Claude Code updates a plugin only when its version changes, so these changes never arrive. Its author should raise the version. Until then, uninstall it and install it again, which also discards any edits to the installed files.',
  inSetup: ({ inventory: { snapshot }, openAnew: open }) =>
    snapshot.plugins.flatMap((plugin) => {
      const { key, root, offer, entry } = plugin;
      if (!root || !offer?.copy || !isPluginOn(plugin, snapshot.settings)) return [];
      const [installed, offered] = [open(root), open(offer.copy)];
      if (offered.type !== 'directory') return [];
      // With no version the commit stands for one, and every change arrives.
      const version = textOf(readManifest(offered).manifest?.version ?? entry.version);
      // The cache names each folder after the version that was installed.
      if (version !== (readManifest(installed).manifest?.version ?? installed.name)) return [];
      const path = firstDifference(installed, offered);
      if (path === undefined) return [];
      const message = `${key} is at ${version} both here and in its marketplace, yet ${path} differs.`;
      return { file: installed.child(path).type === 'file' ? `${root}/${path}` : root, subject: key, message };
    }),
};
