// Why a plugin's key leads to no files. A command in a next step holds only keys that `isValidKey` has passed.

import type { Marketplace } from './marketplaces.ts';
import { isValidKey, type PluginContext, type PluginFault, type PluginNote, splitKey } from './plugin.ts';
import type { InstallRecord, InstallRecords } from './records.ts';

/** Claude Code installs for the user unless it is told otherwise. */
export function installCommand(key: string, scope?: string): string {
  const option = scope === 'project' || scope === 'local' ? ` --scope ${scope}` : '';
  return isValidKey(key) ? `\`claude plugin install ${key}${option}\`` : '/plugin in Claude Code to install it';
}

/** The command saves in the project's local settings by default, which outrank all but policy. */
export const turnOnCommand = (key: string): string =>
  isValidKey(key) ? `\`skillscope plugin on ${key}\`` : '/plugin in Claude Code';

export function badKey({ settings }: PluginContext, records: InstallRecords, key: string): PluginFault {
  const file = settings.enabledPlugins.get(key)?.file ?? records.file;
  if (key.includes('@'))
    return {
      cause: "its name and its marketplace's must be of ASCII letters and digits, with . _ or - only after the first",
      next: "Correct the key, or ask the marketplace's owner for such a name.",
      file,
    };
  const meant = [...records.byKey.keys()].find((known) => splitKey(known).name === key) ?? `${key}@<marketplace>`;
  return { cause: 'its key in enabledPlugins names no marketplace', next: `Change the key to ${meant}.`, file };
}

export function notListed(
  { name, catalogueFile, isLocal }: Marketplace,
  key: string,
  isRemoved: boolean,
  successor: string | undefined,
): PluginFault {
  const remove = `take ${key} out of enabledPlugins`;
  if (isRemoved)
    return {
      cause: `the marketplace ${name} has removed it`,
      next: `Nothing replaces it there, so ${remove}.`,
      file: catalogueFile,
      remedy: { plugin: key, state: 'inherit' },
    };
  const cause = `the marketplace ${name} lists no plugin called ${splitKey(key).name}`;
  if (successor)
    return {
      cause: `${cause}, and seems to have renamed it to ${splitKey(successor).name}`,
      next: `Run ${installCommand(successor)}, and ${remove}.`,
      file: catalogueFile,
    };
  const list = isLocal ? 'Add its entry to that file' : `Run \`claude plugin marketplace update ${name}\``;
  return {
    cause,
    next: `${list}. If it was renamed or withdrawn, ${remove}, and install what replaces it.`,
    file: catalogueFile,
  };
}

export const replacedKey = ({ catalogueFile }: Marketplace, key: string, currentKey: string): PluginFault => ({
  cause: `its marketplace renamed it to ${splitKey(currentKey).name}, and the setting for that name decides`,
  next: `Take ${key} out of enabledPlugins.`,
  file: catalogueFile,
  remedy: { plugin: key, state: 'inherit' },
});

/** `currentKey` differs from `key` if the marketplace has renamed the plugin. */
export function notInstalled(
  { settings }: PluginContext,
  { file, byKey }: InstallRecords,
  key: string,
  currentKey: string,
): PluginFault {
  const records = byKey.get(currentKey) ?? [];
  const here = records.find(({ appliesHere }) => appliesHere);
  const next = `Run ${installCommand(currentKey, here?.scope ?? settings.enabledPlugins.get(key)?.layer)}.`;
  if (here) return { cause: `its install folder${here.root ? ` ${here.root.path}` : ''} is gone`, next, file };
  if (currentKey !== key)
    return {
      cause: `its marketplace renamed it to ${splitKey(currentKey).name}, which is not installed yet`,
      next,
      file,
    };
  if (records.length > 0) return { cause: installedElsewhere(records), next, file };
  return {
    cause: 'it is turned on, but was never installed',
    next,
    file: settings.enabledPlugins.get(key)?.file ?? file,
  };
}

export const installedElsewhere = (records: InstallRecord[]): string =>
  `it is installed only for ${[...new Set(records.map(({ projectPath }) => projectPath ?? 'another project'))].join(' and ')}`;

/** The first record wins whatever its scope, so an update of a later one never arrives. */
export function outrankedRecords({ file, byKey }: InstallRecords, key: string): PluginNote[] {
  const [first, ...others] = (byKey.get(key) ?? []).filter(
    ({ appliesHere, root }) => appliesHere && root?.type === 'directory',
  );
  const other = others.find(({ root }) => root?.real !== first?.root?.real);
  if (!first || !other) return [];
  const describe = ({ version, root, scope }: InstallRecord): string => `${version ?? root?.name} (${scope} scope)`;
  return [
    {
      loses: 'nothing',
      cause: `it is installed twice, and the earlier record, ${describe(first)}, outranks ${describe(other)}`,
      next: `For the newest version, run \`claude plugin update ${key} --scope ${first.scope}\`.`,
      file,
    },
  ];
}
