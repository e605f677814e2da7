import { isLocal, policyFault } from '../../../agents/claude-code/plugins/marketplace-policy.ts';
import {
  KNOWN_FILE,
  type Marketplace,
  marketplaceFinder,
  readMarketplace,
} from '../../../agents/claude-code/plugins/marketplaces.ts';
import { namesakeOf } from '../../../agents/claude-code/plugins/not-added.ts';
import { type PluginContext, type PluginFault, splitKey } from '../../../agents/claude-code/plugins/plugin.ts';
import { settingsEncoding } from '../../../agents/claude-code/settings/settings-file.ts';
import type { Format } from '../../../base/entry.ts';
import { JSON_FILE, parseJson, recordOf, textOf } from '../../../base/json.ts';
import { expandHome, resolvePath } from '../../../base/paths.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Fetched } from '../../../model/pack.ts';
import { urlWithoutCredentials } from '../../../packs/sources/credentials.ts';
import { repositoryIn } from './git-address.ts';
import type { PluginPlanner } from './request.ts';

type Fields = Record<string, unknown>;

export interface FoundMarketplace extends Marketplace {
  source: Fields;
  /** Set if it was read from its repository, and not from Claude Code's copy. */
  fetched?: Fetched | undefined;
  /** Set if it is not added yet. `address` is what `claude plugin marketplace add` is given. */
  declared?: { address: string; file: string };
}

export const refusalOf = ({ cause, next }: PluginFault): Refusal =>
  new Refusal(`${cause.charAt(0).toUpperCase()}${cause.slice(1)}. ${next}`);

const isInGit = ({ source }: Fields): boolean => source === 'git' || source === 'github';

/** Claude Code's copy of the plugin's marketplace, or else the one that the settings declare. */
export async function marketplaceFor(planner: PluginPlanner, key: string): Promise<FoundMarketplace> {
  const { context } = planner;
  const { marketplace: name } = splitKey(key);
  const known = recordOf(context.folder.child(KNOWN_FILE).read(JSON_FILE).value?.value);
  const declaring = context.layers.findLast(({ values }) => values.marketplaces.declared.has(name));
  if (declaring && !Object.hasOwn(known, name)) return declaredMarketplace(planner, name, declaring.file);

  const marketplaceOf = marketplaceFinder(context);
  const added = marketplaceOf(name);
  if (added) return { ...usable(added), source: recordOf(recordOf(known[name]).source) };
  const namesake = namesakeOf(context, marketplaceOf, key);
  throw new Refusal(
    `No marketplace called ${name} is added. ${namesake ? `Did you mean ${namesake}?` : 'Add it with `claude plugin marketplace add` and its repository, address or folder.'}`,
  );
}

/** The marketplace as its repository has it now. Undefined if it has no repository. */
export async function newestOf(
  { context, fetch }: PluginPlanner,
  name: string,
  source: Fields,
): Promise<FoundMarketplace | undefined> {
  if (!isInGit(source)) return undefined;
  const fetched = await fetch(repositoryIn(source));
  const root = context.open(fetched.root);
  const location = textOf(source.path) ? root.child(String(source.path)).path : root.path;
  return { ...usable(readMarketplace(context, name, source, location)), root, source, fetched };
}

function usable(marketplace: Marketplace | PluginFault): Marketplace {
  if ('cause' in marketplace) throw refusalOf(marketplace);
  return marketplace;
}

/** A snapshot does not keep these, since an address can hold a token. */
const DECLARATIONS: Format<Fields> = {
  maxBytes: JSON_FILE.maxBytes,
  parse(bytes) {
    const { value } = parseJson(new TextDecoder(settingsEncoding(bytes)).decode(bytes));
    return recordOf(recordOf(value).extraKnownMarketplaces);
  },
};

async function declaredMarketplace(planner: PluginPlanner, name: string, file: string): Promise<FoundMarketplace> {
  const { context } = planner;
  const source = withFullPath(planner, recordOf(recordOf(context.open(file).read(DECLARATIONS).value?.[name]).source));
  const blocked = policyFault(context.layers, source);
  if (blocked) throw refusalOf(blocked);
  const byHand = (why: string): Refusal =>
    new Refusal(
      `Skillscope does not add the marketplace ${name} that ${file} declares, because ${why}. Start Claude Code here, which offers to add it.`,
    );
  const url = textOf(source.url);
  if (url && urlWithoutCredentials(url) !== url) throw byHand('its address holds a credential');
  if (isInGit(source) && source.path) throw byHand('`claude plugin marketplace add` cannot be given its path');
  const found = isLocal(source) ? localMarketplace(context, name, source) : await newestOf(planner, name, source);
  if (!found) throw byHand('it is in no repository or folder that could be read beforehand');
  // Claude Code would add it under its own name, perhaps in the place of one that the user trusts.
  if (found.catalogue.name !== name)
    throw new Refusal(
      `${file} declares the marketplace ${name}, but that source calls itself ${found.catalogue.name}.`,
    );
  const address = String(isLocal(source) ? source.path : source.source === 'github' ? source.repo : url);
  return {
    ...found,
    declared: { address: source.ref && isInGit(source) ? `${address}#${source.ref}` : address, file },
  };
}

const localMarketplace = (context: PluginContext, name: string, source: Fields): FoundMarketplace => ({
  ...usable(readMarketplace(context, name, source, String(source.path))),
  source,
});

function withFullPath({ snapshot: { project, machine } }: PluginPlanner, source: Fields): Fields {
  if (!isLocal(source)) return source;
  return { ...source, path: resolvePath(project ?? machine.home, expandHome(String(source.path), machine.home)) };
}
