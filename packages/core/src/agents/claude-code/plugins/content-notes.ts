import type { Entry } from '../../../base/entry.ts';
import { withFolder } from '../../../base/format.ts';
import { isRecord } from '../../../base/json.ts';
import { isWithin } from '../../../base/paths.ts';
import { fetchCommand, unfetchedSubmodules } from '../../../base/submodules.ts';
import { isToolFolder } from '../../../base/walk.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import { pathsIn } from './components.ts';
import { type DeadPath, findDeadPaths } from './dead-paths.ts';
import { installCommand } from './install-faults.ts';
import { hasOtherParts } from './manifest.ts';
import type { Plugin, PluginFault, PluginNote } from './plugin.ts';

/** What a plugin that loads fails to bring: paths that lead to nothing, or anything at all. */
export function contentNotes(
  plugin: Plugin,
  root: Entry,
  manifest: Record<string, unknown> | undefined,
  correctIt: string,
): PluginNote[] {
  const notes = [
    ...deadPaths(root, manifest ?? {}).map((cause) => ({
      cause: `its manifest's ${cause}`,
      file: manifestOf(root).path,
    })),
    ...deadPaths(root, plugin.entry).map((cause) => ({
      cause: `its marketplace entry's ${cause}`,
      file: plugin.offer?.catalogue,
    })),
  ];
  const { skills, commands, dependencies, entry } = plugin;
  const isEmpty =
    skills.length + commands.length + dependencies.length === 0 && !hasOtherParts(root, { ...manifest, ...entry });
  const unfetched = submoduleNote(plugin, root, manifest);
  if (unfetched) return [{ ...unfetched, loses: isEmpty ? 'all' : 'part' }];
  if (isEmpty && notes.length === 0) return plugin.offer ? [emptyNote(plugin, root)] : [];
  return notes.map((note) => ({ ...note, loses: isEmpty ? 'all' : 'part', next: correctIt }));
}

/** Claude Code fetches submodules when it clones, but older versions did not, and a fetch can fail. */
function submoduleNote(
  { key, offer, entry }: Plugin,
  root: Entry,
  manifest: Record<string, unknown> | undefined,
): PluginFault | undefined {
  const declared = [manifest, entry].flatMap((fields) => [fields?.skills, fields?.commands]).flat();
  const places = pathsIn(root, ['skills', 'commands', ...declared]).filter(({ path }) => path !== root.path);
  const holdsParts = ({ path }: Entry): boolean =>
    places.some((place) => isWithin(path, place.path) || isWithin(place.path, path));
  const own = unfetchedSubmodules(root).find(holdsParts);
  const checkout = offer?.unfetchedIn;
  if (!own && !(checkout && root.list().value?.every(({ name }) => name.startsWith('.')))) return undefined;
  const cause = own
    ? `${own.path} is a git submodule that was not fetched`
    : 'its marketplace has it in a git submodule that was not fetched';
  const isCopy = offer && (offer.copy !== undefined || isRecord(entry.source));
  const steps = [(checkout || !isCopy) && fetchCommand(checkout ?? root.path), isCopy && reinstallCommands(key)];
  return { cause, next: `Run ${steps.filter(Boolean).join(', then ')}.`, file: root.path };
}

const reinstallCommands = (key: string): string => `\`claude plugin uninstall ${key}\`, then ${installCommand(key)}`;

const CAUSES: Record<DeadPath['fault'], string> = {
  outside: "leaves the plugin's folder",
  missing: 'does not exist',
  'file-for-folder': 'is a file, where a folder belongs',
};

/** A skill in one of the usual places loads whatever the manifest says. */
const LOADS_ANYWAY = /^(\.\/)?(skills\/[^/]+\/)?SKILL\.md$/;

const deadPaths = (root: Entry, fields: Record<string, unknown>): string[] =>
  findDeadPaths(root, fields, ['skills', 'commands'])
    .filter(({ value, fault }) => fault !== 'file-for-folder' || !LOADS_ANYWAY.test(value))
    .map(({ place: [field], value, fault }) => `${field} path ${value} ${CAUSES[fault]}`);

/** The plugins one or two folders below a folder that is not one itself. */
export function innerPlugins(root: Entry): Entry[] {
  const isPlugin = (folder: Entry): boolean => manifestOf(folder).type === 'file';
  if (isPlugin(root)) return [];
  const below = (folder: Entry): Entry[] => folder.subfolders().filter((child) => !isToolFolder(child));
  return below(root).flatMap((folder) => (isPlugin(folder) ? folder : below(folder).filter(isPlugin)));
}

function emptyNote({ key }: Plugin, root: Entry): PluginNote {
  const { value: entries = [], fault } = root.list();
  const [inner] = innerPlugins(root);
  if (inner)
    return {
      loses: 'all',
      cause: `the real plugin is in ${inner.path}, below the folder that its marketplace entry names`,
      next: `The marketplace's owner has to point the entry's source at that folder. Until then, start Claude Code with ${withFolder('--plugin-dir', inner.path)}.`,
      file: root.path,
    };
  // Installing again brings back lost files, but does not move those that are in a folder such as `.claude`.
  const holdsParts = (entry: Entry): boolean =>
    ['skills', 'commands'].some((part) => entry.child(part).type === 'directory');
  const isDamaged = entries.every((entry) => entry.name.startsWith('.') && !holdsParts(entry));
  return {
    loses: 'all',
    cause: fault
      ? 'its folder cannot be read'
      : 'its folder holds no skill, command or other part where Claude Code looks',
    next: isDamaged
      ? `Run ${reinstallCommands(key)}.`
      : 'Its author has to put each skill at skills/<name>/SKILL.md and each command at commands/<name>.md, or list their folders in the manifest.',
    file: root.path,
  };
}
