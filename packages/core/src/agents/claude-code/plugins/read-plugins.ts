import type { Entry } from '../../../base/entry.ts';
import { recordOf, textOf } from '../../../base/json.ts';
import type { ScanState } from '../../../model/problems.ts';
import type { OwnFolder } from '../folders/own-folders.ts';
import { COMMAND_FILE } from '../folders/read-file.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import { type AbsentPlugin, findAbsentPlugins, findIgnoredSwitches, ignoredSwitchFault } from './absent-plugins.ts';
import { readPluginCommands, readPluginSkills } from './components.ts';
import { contentNotes } from './content-notes.ts';
import { dependencyObstacle } from './dependency-obstacle.ts';
import { hooksFault } from './hook-faults.ts';
import { locatePlugins } from './locate.ts';
import { dependenciesOf, readManifest } from './manifest.ts';
import { policyFault, SKILLS_FOLDERS } from './marketplace-policy.ts';
import { marketplaceFinder } from './marketplaces.ts';
import {
  type ContentFault,
  type Plugin,
  type PluginContext,
  type PluginFault,
  type PluginLocation,
  splitKey,
} from './plugin.ts';
import { readInstallRecords } from './records.ts';

const ENTRY_COMPONENTS = ['skills', 'commands', 'agents', 'hooks', 'outputStyles', 'themes'];

/** Plugins that are off or faulty are read too, so that their skills can be shown with the reason. */
export function readPlugins(
  context: PluginContext,
  skillFolders: OwnFolder[],
  isTrusted: boolean,
): { plugins: Plugin[]; absentPlugins: AbsentPlugin[] } {
  const records = readInstallRecords(context);
  const marketplaceOf = marketplaceFinder(context);
  const plugins = locatePlugins(context, records, marketplaceOf).map((location) => readPlugin(context.scan, location));
  for (const { origin, folder } of skillFolders) {
    if (origin.scope !== 'personal' && !(origin.scope === 'project' && origin.directory === context.project)) continue;
    for (const root of folder.list().value ?? []) {
      if (manifestOf(root).type === 'file')
        plugins.push(skillFolderPlugin(context, root, plugins, origin.scope === 'personal' || isTrusted));
    }
  }
  const ignoredSwitches = findIgnoredSwitches(context);
  for (const plugin of plugins) {
    const layer = ignoredSwitches.get(plugin.key);
    plugin.ignoredSwitch = layer && ignoredSwitchFault(layer);
    for (const dependency of plugin.dependencies)
      dependency.obstacle = dependencyObstacle(context, marketplaceOf, plugin, dependency.key);
  }
  return { plugins, absentPlugins: findAbsentPlugins(context, records, ignoredSwitches, plugins) };
}

export function readPlugin(scan: ScanState, location: PluginLocation): Plugin {
  const { key, root, boundary, entry, offer, renamedTo, notes = [] } = location;
  const { manifest, fault: manifestFault } = root?.type === 'directory' ? readManifest(root) : {};
  const prefix = textOf(manifest?.name) || textOf(entry.name) || splitKey(key).name;
  const correctIt = location.isCopy
    ? `Its author has to correct that, and then \`claude plugin update ${key}\` fetches it. Until then you can edit the file yourself.`
    : 'Correct that file.';
  const contentFault =
    root && (manifestFault ?? conflictOf(location, manifest) ?? hooksFault(root, manifest, location));
  const context = { scan, origin: { scope: 'plugin', directory: root?.path ?? '' }, format: COMMAND_FILE } as const;
  const components = root?.type === 'directory' ? { context, root, boundary, prefix, manifest, entry } : undefined;
  const commands = components ? readPluginCommands(components) : [];
  // A manifest can give its commands' folder as a skills folder too. Those files load, as commands.
  const isCommand = ({ path, fault }: SkillFile): boolean =>
    fault?.code === 'flat-file' && commands.some((command) => command.path === path);
  const plugin: Plugin = {
    key,
    prefix,
    root: root?.path,
    entry,
    offer,
    version: textOf((manifest ?? entry).version),
    onByDefault: false,
    ownSkill: undefined,
    fault: location.fault ?? (contentFault && { ...contentFault, next: correctIt }),
    notes,
    renamedTo,
    // Only a manifest can ask for a version.
    dependencies: manifest
      ? dependenciesOf(key, manifest.dependencies)
      : dependenciesOf(key, entry.dependencies).map((dependency) => ({ ...dependency, range: undefined })),
    commands,
    skills: components ? readPluginSkills(components).filter((file) => !isCommand(file)) : [],
  };
  return root && !plugin.fault
    ? { ...plugin, notes: [...notes, ...contentNotes(plugin, root, manifest, correctIt)] }
    : plugin;
}

function conflictOf({ entry, offer }: PluginLocation, manifest: unknown): ContentFault | undefined {
  const field =
    ENTRY_COMPONENTS.find((candidate) => candidate in entry) ??
    ('themes' in recordOf(entry.experimental) && 'experimental.themes');
  if (!manifest || entry.strict !== false || !field) return undefined;
  return {
    cause: `it has a manifest, so its marketplace entry may declare ${field} only with "strict": true`,
    file: offer?.catalogue,
  };
}

/** A skill folder with a manifest is also the plugin `<manifest name>@skills-dir`. */
function skillFolderPlugin(
  { scan, layers }: PluginContext,
  root: Entry,
  earlier: Plugin[],
  isTrusted: boolean,
): Plugin {
  const { manifest } = readManifest(root);
  const name = textOf(manifest?.name) || root.name;
  // A plugin that is off still holds its name, and one that fails to load does not.
  const duplicate = earlier.find((other) => other.prefix === name && !other.fault);
  let fault: PluginFault | undefined;
  if (duplicate)
    fault = {
      cause: `the plugin ${duplicate.key} has the same name`,
      next: 'Change the name in its manifest, or uninstall the other one.',
      file: manifestOf(root).path,
    };
  if (!isTrusted)
    fault = {
      cause: 'you have not trusted this project in Claude Code',
      next: 'Start Claude Code in this folder and accept its question about trust.',
      file: undefined,
    };
  fault = policyFault(layers, SKILLS_FOLDERS) ?? fault;

  const plugin = readPlugin(scan, { key: `${name}@skills-dir`, root, boundary: undefined, entry: {}, fault });
  const ownSkill = root.child('SKILL.md').path;
  const skills = plugin.skills.filter(({ path }) => path !== ownSkill);
  return { ...plugin, skills, ownSkill, onByDefault: manifest?.defaultEnabled !== false };
}
