import { recordOf } from '../../files/json.ts';
import { isPluginOn } from '../../resolve/plugin-copies.ts';
import type { Rule } from '../rule.ts';

const GIT_SOURCES: unknown[] = ['github', 'url', 'git-subdir'];

export const pluginUnpinned: Rule = {
  id: 'plugin-unpinned',
  severity: 'advice',
  title: 'A plugin is not pinned to a commit',
  explanation:
    'Its marketplace fetches it from another repository and names no commit, so an install or an update takes whatever the branch or tag holds then. The owner of the marketplace can add `sha` to its source.',
  inSetup: ({ inventory: { snapshot } }) =>
    snapshot.plugins.flatMap((plugin) => {
      const { key, offer, entry } = plugin;
      const { source, sha } = recordOf(entry.source);
      if (!offer || !isPluginOn(plugin, snapshot.settings) || !GIT_SOURCES.includes(source) || sha) return [];
      // The address is left out, since it may hold a token.
      return { file: offer.catalogue, subject: key, message: `The source of ${key} names no commit.` };
    }),
};
