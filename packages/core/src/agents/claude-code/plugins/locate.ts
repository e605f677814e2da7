import type { Entry } from '../../../base/entry.ts';
import { check, describeFirst } from '../../../base/expectations.ts';
import { recordOf, textOf } from '../../../base/json.ts';
import { isWithin, resolvePath } from '../../../base/paths.ts';
import { unfetchedSubmodules } from '../../../base/submodules.ts';
import { findCachedCopy, findSeededCopy } from './cached-copy.ts';
import { pathsIn } from './components.ts';
import { badKey, notInstalled, notListed, outrankedRecords, replacedKey } from './install-faults.ts';
import { MARKETPLACE_ENTRY } from './manifest.ts';
import { commandSourceFault } from './marketplace-policy.ts';
import { findEntry, type Marketplace, type MarketplaceFinder } from './marketplaces.ts';
import { namesakeOf, notAdded } from './not-added.ts';
import {
  cachedCopies,
  isValidKey,
  type PluginContext,
  type PluginFault,
  type PluginLocation,
  type PluginNote,
  splitKey,
} from './plugin.ts';
import type { InstallRecords } from './records.ts';

/** Every plugin that is enabled or installed here, in the order in which the settings first mention them, renamed ones last. */
export function locatePlugins(
  context: PluginContext,
  records: InstallRecords,
  marketplaceOf: MarketplaceFinder,
): PluginLocation[] {
  const installedHere = [...records.byKey].filter(([, own]) => own.some(({ appliesHere }) => appliesHere));
  const locations = [...new Set([...context.settings.enabledPlugins.keys(), ...installedHere.map(([key]) => key)])]
    .filter((key) => !/@(skills-dir|builtin|inline)$/.test(key))
    .filter((key) => !key.endsWith('@synced') || records.byKey.has(key))
    .map((key) => {
      const marketplace = isValidKey(key) ? marketplaceOf(splitKey(key).marketplace) : badKey(context, records, key);
      if (!marketplace)
        return failed(
          context,
          records,
          key,
          notAdded(context, key, installedRoot(records, key), namesakeOf(context, marketplaceOf, key)),
        );
      return 'cause' in marketplace
        ? failed(context, records, key, marketplace)
        : locate(context, records, key, marketplace);
    });
  return locations.toSorted((left, right) => Number(Boolean(left.renamedTo)) - Number(Boolean(right.renamedTo)));
}

/** The files of a plugin that does not load are still read, so that its skills can be shown with the cause. */
function failed(context: PluginContext, records: InstallRecords, key: string, fault: PluginFault): PluginLocation {
  const cached = (): Entry | undefined =>
    isWanted(context, key) ? cachedCopies(context.folder, key).subfolders().at(-1) : undefined;
  return { key, root: installedRoot(records, key) ?? cached(), boundary: undefined, entry: {}, fault };
}

/** The folder of the first record that applies here and still has one. */
const installedRoot = ({ byKey }: InstallRecords, key: string): Entry | undefined =>
  byKey.get(key)?.find(({ appliesHere, root }) => appliesHere && root?.type === 'directory')?.root;

/** Without an install record, Claude Code can use a cached copy, unless only the project's shared settings ask for it. */
const isWanted = ({ layers, settings }: PluginContext, key: string): boolean =>
  layers.some(
    ({ layer, values }) =>
      ['user', 'local', 'managed'].includes(layer) &&
      (values.enabledPlugins.get(key) === true || layer === settings.enabledPlugins.get(key)?.layer),
  );

/** The entry that an installed plugin was probably renamed to: one that is not installed and has most of its names. */
function successorOf(marketplace: Marketplace, records: InstallRecords, key: string): string | undefined {
  const namesIn = (root: Entry | undefined): string[] =>
    ['skills', 'commands'].flatMap((part) => root?.child(part).list().value ?? []).map(({ name }) => name);
  const own = namesIn(installedRoot(records, key));
  if (own.length === 0) return undefined;
  const keys = [...marketplace.entries.values()].flatMap((entry) => {
    const { source } = usableEntry(marketplace, entry);
    // The files of a plugin from another repository are not here to compare.
    const names = source === undefined ? undefined : namesIn(pathsIn(marketplace.root, source)[0]);
    const isAlike = names
      ? own.filter((name) => names.includes(name)).length > own.length / 2
      : marketplace.entries.size === 1;
    return isAlike ? `${entry.name}@${marketplace.name}` : [];
  });
  return keys.find((other) => isValidKey(other) && !records.byKey.has(other));
}

function locate(
  context: PluginContext,
  records: InstallRecords,
  key: string,
  marketplace: Marketplace,
): PluginLocation {
  const listed = findEntry(marketplace, splitKey(key).name);
  if (!listed)
    return failed(
      context,
      records,
      key,
      notListed(marketplace, key, listed === null, successorOf(marketplace, records, key)),
    );
  const currentKey = `${listed.name}@${marketplace.name}`;
  if (currentKey !== key && context.settings.enabledPlugins.has(currentKey))
    return { key, root: undefined, boundary: undefined, entry: {}, fault: replacedKey(marketplace, key, currentKey) };

  const { entry, source, notes } = usableEntry(marketplace, listed);
  const inPlace = source !== undefined && marketplace.isLocal;
  const copy = source === undefined || inPlace ? undefined : resolvePath(marketplace.root.path, `./${source}`);
  const offer = { catalogue: marketplace.catalogueFile, copy, unfetchedIn: unfetchedIn(marketplace, source) };
  const renamedTo = currentKey === key ? undefined : splitKey(currentKey).name;
  const found = { key, entry, offer, renamedTo, notes, fault: undefined };
  const fail = (fault: PluginFault): PluginLocation => ({ ...failed(context, records, key, fault), offer, renamedTo });
  const refusal = commandSourceFault(context.layers, recordOf(entry.source));
  if (refusal) return fail(refusal);
  if (inPlace) {
    const root = marketplace.root.child(source);
    if (root.type === 'directory') return { ...found, root, boundary: marketplace.root.real };
    const next = "Put the plugin there, or correct its source in the marketplace's catalogue.";
    return fail({ cause: `its folder ${root.path} is missing`, next, file: marketplace.catalogueFile });
  }

  const own = records.fault ? [] : (records.byKey.get(currentKey) ?? []);
  const isRecorded = own.length > 0 || records.fault !== undefined;
  const isInstalled = own.some(({ appliesHere }) => appliesHere);
  const lacksRecord = source === undefined ? !isInstalled : !isRecorded;
  const mayUseCache = isWanted(context, key) && lacksRecord && !marketplace.isRewritten;
  const offered = { marketplace: marketplace.root, entry, source };
  const seeded = context.seeds.map((seed) => cachedCopies(seed, currentKey));
  const root =
    (records.fault ? undefined : installedRoot(records, currentKey)) ??
    (mayUseCache ? findCachedCopy(cachedCopies(context.folder, currentKey), offered, isRecorded) : undefined) ??
    findSeededCopy(seeded, offered, isInstalled);
  // Installing cannot help while the entry is faulty.
  if (!root) return fail(records.fault ?? notes[0] ?? notInstalled(context, records, key, currentKey));
  return {
    ...found,
    root,
    boundary: root.real,
    isCopy: true,
    notes: [...notes, ...outrankedRecords(records, currentKey)],
  };
}

function unfetchedIn({ root }: Marketplace, source: string | undefined): string | undefined {
  if (source === undefined) return undefined;
  const folder = resolvePath(root.path, `./${source}`);
  const isLacking = unfetchedSubmodules(root).some(({ path }) => isWithin(path, folder) || isWithin(folder, path));
  return isLacking ? root.path : undefined;
}

interface UsableEntry {
  entry: Record<string, unknown>;
  /** The plugin's folder inside its marketplace, if it has one. */
  source: string | undefined;
  notes: PluginNote[];
}

/** Of a faulty entry Claude Code keeps only the name, which is enough to load a copy that is already installed. */
export function usableEntry({ catalogue, catalogueFile }: Marketplace, listed: Record<string, unknown>): UsableEntry {
  const source = relativeSource(textOf(listed.source), textOf(recordOf(catalogue.metadata).pluginRoot));
  const hasBadPath = typeof listed.source === 'string' && source === undefined;
  const fault = hasBadPath ? 'source must start with ./' : describeFirst(check(MARKETPLACE_ENTRY, listed, []));
  if (!fault) return { entry: listed, source, notes: [] };
  const note: PluginNote = {
    loses: listed.skills || listed.commands ? 'part' : 'nothing',
    cause: `its entry in the marketplace is faulty (${fault}), so Claude Code ignores all that the entry says and cannot install or update it`,
    next: "The marketplace's owner has to correct that entry.",
    file: catalogueFile,
  };
  return { entry: { name: listed.name }, source: undefined, notes: [note] };
}

export function relativeSource(source: string | undefined, pluginRoot: string | undefined): string | undefined {
  if (source === undefined || source === '.' || source.startsWith('./')) return source;
  const isBareName = /^[a-z0-9][\w.-]*$/i.test(source) && !source.includes('..');
  return isBareName && pluginRoot && isPlainFolder(pluginRoot) ? `${pluginRoot}/${source}` : undefined;
}

/** Whether a path leads straight down from the marketplace's folder, or is that folder. */
function isPlainFolder(path: string): boolean {
  const [first = '', ...rest] = path.replace(/\/+$/, '').split('/');
  return (first === '.' ? rest : [first, ...rest]).every((name) => !/^\.{0,2}$|[\\:]/.test(name));
}
