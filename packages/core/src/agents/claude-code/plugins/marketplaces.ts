import type { Entry } from '../../../base/entry.ts';
import { check, nonEmptyText } from '../../../base/expectations.ts';
import { JSON_FILE, listOf, recordOf, textOf } from '../../../base/json.ts';
import { isWithin, parentOf } from '../../../base/paths.ts';
import { readCheckedJson, reportUnusable } from './checked-json.ts';
import { catalogueNamed } from './manifest.ts';
import { catalogueNameFault, marketplaceNameFault } from './marketplace-names.ts';
import { isLocal, policyFault } from './marketplace-policy.ts';
import type { PluginContext, PluginFault } from './plugin.ts';
import { openRecordedPath } from './records.ts';

export interface Marketplace {
  name: string;
  root: Entry;
  catalogueFile: string;
  catalogue: Record<string, unknown>;
  entries: Map<unknown, Record<string, unknown>>;
  /** Whether it is a folder or file of the user's, whose plugins load in place. */
  isLocal: boolean;
  /** Set if Claude Code wrote its catalogue after it started. Only plugins with an install record load from it then. */
  isRewritten?: true;
}

const CATALOGUE = catalogueNamed(nonEmptyText);
const CATALOGUE_FILE = '.claude-plugin/marketplace.json';
export const KNOWN_FILE = 'known_marketplaces.json';

/** Finds a marketplace by name, or says why nothing loads from it. Undefined if it is not added. */
export type MarketplaceFinder = (name: string) => Marketplace | PluginFault | undefined;

/** Each marketplace is read once. */
export function marketplaceFinder(context: PluginContext): MarketplaceFinder {
  const file = context.folder.child(KNOWN_FILE);
  const { value: known = {}, fault } = readCheckedJson(file, () => []);
  if (fault) reportUnusable(context.scan, file, fault);
  const find: MarketplaceFinder = (name) => {
    const directory = context.settings.directoryMarketplaces.get(name);
    const declared = directory && { source: { source: 'directory', path: directory }, installLocation: directory };
    const record = recordOf(known[name] ?? declared);
    const location = textOf(record.installLocation);
    if (location) {
      const source = recordOf(record.source);
      const stored = readMarketplace(context, name, source, location);
      return ('cause' in stored && rewrittenMarketplace(context, name, source, location)) || stored;
    }
    const seeded = context.isAfterStart ? findInSeeds(context, name) : undefined;
    if (seeded) return readMarketplace(context, name, seeded.source, seeded.seed.child(`marketplaces/${name}`).path);
    if (!fault) return undefined;
    const cause = `the list of marketplaces is faulty (${fault.cause})`;
    return {
      ...fault,
      cause,
      next: 'Correct that file, or delete it and add your marketplaces again.',
      file: file.path,
    };
  };
  const found = new Map<string, ReturnType<MarketplaceFinder>>();
  return (name) => found.get(name) ?? found.set(name, find(name)).get(name);
}

/** The first seed that lists this marketplace, and the source that it gives. */
export function findInSeeds(
  { seeds }: PluginContext,
  name: string,
): { seed: Entry; source: Record<string, unknown> } | undefined {
  const knownIn = (seed: Entry): Record<string, unknown> =>
    recordOf(seed.child(KNOWN_FILE).read(JSON_FILE).value?.value);
  const seed = seeds.find((one) => Object.hasOwn(knownIn(one), name));
  return seed && { seed, source: recordOf(recordOf(knownIn(seed)[name]).source) };
}

export function readMarketplace(
  context: PluginContext,
  name: string,
  source: Record<string, unknown>,
  location: string,
): Marketplace | PluginFault {
  const { open, folder, layers } = context;
  const knownFile = folder.child(KNOWN_FILE).path;
  const rename = 'Its owner has to give the marketplace another name. Then add it again.';
  const nameFault = marketplaceNameFault(name, source);
  if (nameFault) return { cause: nameFault, next: rename, file: knownFile };
  const refusal = policyFault(layers, source);
  if (refusal) return refusal;

  const stored = isLocal(source) ? open(location) : openRecordedPath(context, location);
  const root = stored?.type === 'file' ? open(parentOf(stored.path)) : stored;
  const file = stored?.type === 'file' ? stored : root?.child(CATALOGUE_FILE);
  const update = `\`claude plugin marketplace update ${name}\``;
  if (!root || !file || file.type === 'missing') {
    const isManaged = !isLocal(source) && root !== undefined && isWithin(folder.path, root.path);
    return {
      cause: `its marketplace ${name} is gone from ${root?.path ?? location}`,
      next: isManaged
        ? `Run ${update}.`
        : `Run \`claude plugin marketplace remove ${name}\`, add the marketplace again from where it is now, and install the plugin.`,
      file: knownFile,
    };
  }

  const { value: catalogue = {}, fault } = readCheckedJson(file, (json) => check(CATALOGUE, json, []));
  if (fault)
    return {
      ...fault,
      cause: `its marketplace's catalogue is faulty (${fault.cause})`,
      next: isLocal(source)
        ? 'Correct that file.'
        : `Run ${update}. If the fault stays, its owner has to correct that file.`,
      file: file.path,
    };
  const catalogueFault = catalogueNameFault(String(catalogue.name));
  if (catalogueFault) return { cause: catalogueFault, next: rename, file: file.path };
  const entries = entriesOf(catalogue);
  return { name, root, catalogueFile: file.path, catalogue, entries, isLocal: isLocal(source) };
}

/** A `settings` source holds its own catalogue, which Claude Code writes again when the stored one is of no use. */
function rewrittenMarketplace(
  context: PluginContext,
  name: string,
  source: Record<string, unknown>,
  location: string,
): Marketplace | undefined {
  if (!context.isAfterStart || source.source !== 'settings') return undefined;
  const root = context.folder.child(`marketplaces/${name}`);
  const isRefused = marketplaceNameFault(name, source) ?? policyFault(context.layers, source);
  if (isRefused || openRecordedPath(context, location)?.path !== root.path) return undefined;
  const catalogueFile = root.child(CATALOGUE_FILE).path;
  return {
    name,
    root,
    catalogueFile,
    catalogue: source,
    entries: entriesOf(source),
    isLocal: false,
    isRewritten: true,
  };
}

/** Of two entries with one name, the first counts. */
const entriesOf = (catalogue: Marketplace['catalogue']): Marketplace['entries'] =>
  new Map(
    listOf(catalogue.plugins)
      .map(recordOf)
      .reverse()
      .map((entry) => [entry.name, entry]),
  );

/** The entry of this name, else the one that the catalogue's `renames` lead to. Null if they say that it was removed. */
export function findEntry(
  { entries, catalogue }: Marketplace,
  name: string,
): Record<string, unknown> | null | undefined {
  const seen = new Set<unknown>();
  let current: unknown = name;
  while (typeof current === 'string' && !seen.has(current)) {
    if (entries.has(current)) return entries.get(current);
    seen.add(current);
    current = recordOf(catalogue.renames)[current];
  }
  return current === null ? null : undefined;
}
