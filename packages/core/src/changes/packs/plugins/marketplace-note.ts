import { marketplaceFinder } from '../../../agents/claude-code/plugins/marketplaces.ts';
import type { Snapshot } from '../../../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../../../base/entry.ts';
import { plural } from '../../../base/format.ts';
import { JSON_FILE, listOf, recordOf } from '../../../base/json.ts';
import type { Note } from '../../../model/change.ts';
import type { Fetched } from '../../../model/pack.ts';
import { sourceLabel } from '../../../packs/sources/parse-source.ts';
import { call, isPluginKey, pluginContextOf } from './request.ts';
import { commandLineOf } from './wording.ts';

const MAX_NAMED = 5;

/** Says that a source is a marketplace, and how to install its plugins as plugins. */
export function marketplaceNotes(open: Open, snapshot: Snapshot, { root, source }: Fetched): Note[] {
  const { name, plugins } = recordOf(open(root).child('.claude-plugin/marketplace.json').read(JSON_FILE).value?.value);
  const keys = listOf(plugins)
    .map((entry) => `${recordOf(entry).name}@${name}`)
    .filter(isPluginKey);
  if (typeof name !== 'string' || keys.length === 0) return [];
  const named = `${keys.slice(0, MAX_NAMED).join(', ')}${keys.length > MAX_NAMED ? ', …' : ''}`;
  // Claude Code takes neither a file URL nor a zip file.
  const address = source.kind === 'zip' ? 'FOLDER' : sourceLabel(source).replace(/^file:\/\/([^#]*).*/, '$1');
  const isAdded = marketplaceFinder(pluginContextOf(open, snapshot))(name) !== undefined;
  const adding = `${source.kind === 'zip' ? 'unpack the file and ' : ''}run \`${commandLineOf(call('marketplace add', address))}\`, then`;
  return [
    {
      text: `This source is also a marketplace with ${plural(keys.length, 'plugin')} (${named}). A plugin brings its hooks, servers and commands too, and Claude Code keeps it. To install one that way, ${isAdded ? 'run' : adding} \`skillscope add ${keys[0]}\`.`,
    },
  ];
}
