import type { Entry } from '../../../base/entry.ts';
import { isShellSafe } from '../../../base/format.ts';
import { JSON_FILE, recordOf, textOf } from '../../../base/json.ts';
import { parentOf, resolvePath } from '../../../base/paths.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import type { LayerFile } from '../settings/layers.ts';
import { installCommand } from './install-faults.ts';
import { marketplaceNameFault } from './marketplace-names.ts';
import { findInSeeds, KNOWN_FILE, type MarketplaceFinder } from './marketplaces.ts';
import { isValidKey, type PluginContext, type PluginFault, splitKey } from './plugin.ts';

/** The key of a plugin of the same name in a marketplace that is added. People take a repository's name for its marketplace's. */
export function namesakeOf(
  { folder }: PluginContext,
  marketplaceOf: MarketplaceFinder,
  key: string,
): string | undefined {
  const { name } = splitKey(key);
  return Object.keys(recordOf(folder.child(KNOWN_FILE).read(JSON_FILE).value?.value))
    .filter((added) => {
      const marketplace = marketplaceOf(added);
      return marketplace && 'entries' in marketplace && marketplace.entries.has(name);
    })
    .map((added) => `${name}@${added}`)
    .find(isValidKey);
}

/** Why a plugin whose marketplace is not added does not load. `root` is its installed copy, if it has one. */
export function notAdded(context: PluginContext, key: string, root?: Entry, namesake?: string): PluginFault {
  const { layers, folder, settings } = context;
  const { marketplace: name } = splitKey(key);
  const seed = findInSeeds(context, name)?.seed.child(KNOWN_FILE);
  if (seed)
    return {
      cause: `Claude Code has yet to take its marketplace ${name} from CLAUDE_CODE_PLUGIN_SEED_DIR`,
      next: 'Start Claude Code once. The plugin loads from the second start.',
      file: seed.path,
    };
  const declaring = layers.findLast(({ values }) => values.marketplaces.declared.has(name));
  const downloaded = folder.child(`marketplaces/${name}`);
  const isDownloaded = marketplaceNameIn(downloaded) === name;
  const add = declaring
    ? addDeclared(context, declaring, name)
    : addCommand(name, isDownloaded ? downloaded.path : undefined);
  const scope = settings.enabledPlugins.get(key)?.layer;
  const install = installCommand(key, scope);
  const instead = namesake
    ? `The marketplace ${splitKey(namesake).marketplace} has a plugin of that name. If you mean that one, run ${installCommand(namesake, scope)}, and take ${key} out of enabledPlugins. Otherwise run`
    : 'Run';
  return {
    cause: `its marketplace ${name} is ${declaring ? 'declared, but ' : ''}not added on this machine`,
    next: `${instead} ${add}, then ${install}.${root && !declaring && !isDownloaded ? withoutMarketplace(context, key, root) : ''}`,
    file: declaring?.file ?? folder.child(KNOWN_FILE).path,
  };
}

export const marketplaceNameIn = (folder: Entry): string | undefined =>
  textOf(recordOf(folder.child('.claude-plugin/marketplace.json').read(JSON_FILE).value?.value).name);

/** `directory` holds the marketplace's files. Anthropic's own names cannot be added from a folder. */
export const addCommand = (name: string, directory: string | undefined): string =>
  directory && isShellSafe(directory) && !marketplaceNameFault(name, {})
    ? `\`claude plugin marketplace add ${directory}\``
    : '`claude plugin marketplace add` with its repository, address or folder';

function addDeclared({ project }: PluginContext, { values }: LayerFile, name: string): string {
  const directory = values.directoryMarketplaces.get(name);
  // The command refuses a path such as `.` or `tools`, which a settings file may hold.
  const path = directory === undefined || project === null ? undefined : resolvePath(project, directory);
  const source = values.marketplaces.declared.get(name) ?? path;
  if (source && isShellSafe(source)) return `\`claude plugin marketplace add ${source}\``;
  return `\`claude plugin marketplace add\` with the ${directory ? 'full path of the folder' : 'source'} that this file declares`;
}

/** Scripts and people write records for marketplaces that never existed, such as `local`. */
function withoutMarketplace({ folder }: PluginContext, key: string, root: Entry): string {
  const skills = `${parentOf(folder.path)}/skills`;
  const copy =
    manifestOf(root).type === 'file'
      ? `${root.path} to ${skills}/${splitKey(key).name}`
      : `each of its skills' folders from ${root.path} into ${skills}`;
  const remove = isValidKey(key) ? `, and run \`claude plugin uninstall ${key}\`` : '';
  return ` If there is no such marketplace, copy ${copy}${remove}.`;
}
