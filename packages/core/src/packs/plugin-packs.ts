import { KNOWN_FILE } from '../agents/claude-code/plugins/marketplaces.ts';
import { type Plugin, splitKey } from '../agents/claude-code/plugins/plugin.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../base/entry.ts';
import { JSON_FILE, listOf, recordOf, textOf } from '../base/json.ts';
import { baseName } from '../base/paths.ts';
import type { Provenance } from './pack.ts';
import { withoutCredentials } from './source-names.ts';

const jsonIn = (open: Open, file: string): Record<string, unknown> => recordOf(open(file).read(JSON_FILE).value?.value);

/** What Claude Code recorded when it made the copy that loads. */
export function installRecordOf(open: Open, { pluginsDir }: Snapshot, { key, root }: Plugin): Record<string, unknown> {
  const records = listOf(recordOf(jsonIn(open, `${pluginsDir}/installed_plugins.json`).plugins)[key]).map(recordOf);
  const folderOf = (path: unknown): string => baseName(String(path).replaceAll('\\', '/'));
  return records.find(({ installPath }) => folderOf(installPath) === folderOf(root)) ?? {};
}

function addressIn(source: unknown): string | undefined {
  const { repo, url, package: name, path } = recordOf(source);
  return textOf(repo ?? url ?? name ?? path);
}

/** The source is the plugin's own if its marketplace's entry names one, else the marketplace's. */
export function provenanceOfPlugin(open: Open, snapshot: Snapshot, plugin: Plugin): Provenance {
  const { key, root, entry, version, ownSkill } = plugin;
  const { marketplace } = splitKey(key);
  const known = recordOf(jsonIn(open, `${snapshot.pluginsDir}/${KNOWN_FILE}`)[marketplace]);
  const declared = snapshot.settings.directoryMarketplaces.get(marketplace);
  const source = ownSkill ? root : (addressIn(entry.source) ?? addressIn(known.source) ?? declared);
  const recorded = textOf(installRecordOf(open, snapshot, plugin).version);
  return {
    kind: 'plugin',
    name: key,
    source: withoutCredentials(source ?? marketplace),
    version: (recorded === 'unknown' ? undefined : recorded) ?? version ?? null,
    root,
  };
}
