import { satisfies, validate } from 'compare-versions';
import { groupBy } from '../../../base/collections.ts';
import type { Reason } from '../../../model/reasons.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import { withoutPrefix } from '../plugins/components.ts';
import { installCommand, turnOnCommand } from '../plugins/install-faults.ts';
import { type Dependency, isPluginOn, type Plugin, type PluginFault } from '../plugins/plugin.ts';
import type { Settings } from '../settings/merge.ts';
import { type Copy, copyOfFile, refuse } from './copy.ts';

/** All plugins' commands come first, then their skills. */
export function pluginCopies(plugins: Plugin[], settings: Settings): Copy[] {
  const blockers = findPluginBlockers(plugins, settings);
  const copiesOf = (plugin: Plugin, files: SkillFile[]): Copy[] =>
    files.map((file) => {
      const copy = copyOfFile(file, `${plugin.prefix}:${file.name}`, plugin.key);
      const blocker = blockers.get(plugin);
      if (blocker) refuse(copy, blocker);
      const { name } = copy.head;
      // A plugin skill's `name` works with and without the prefix, which is never doubled. It replaces only the last
      // part of the full name, so a command keeps its subfolders.
      const namespace = copy.skill.name.slice(0, copy.skill.name.lastIndexOf(':'));
      copy.declaredName = name ? `${namespace}:${withoutPrefix(name, namespace)}` : undefined;
      copy.shortName = name?.includes(':') ? undefined : name;
      return copy;
    });
  const copies = [
    ...plugins.flatMap((plugin) => copiesOf(plugin, plugin.commands)),
    ...plugins.flatMap((plugin) => copiesOf(plugin, plugin.skills)),
  ];
  // A manifest can list the same skill twice, so duplicate ids get a numeric suffix.
  for (const duplicates of groupBy(copies, ({ skill }) => skill.id).values()) {
    for (const [index, { skill }] of duplicates.slice(1).entries()) skill.id += `#${index + 2}`;
  }
  return copies;
}

/** Disabling the plugin of a skill folder also disables the skill in that folder's own SKILL.md. */
export function refuseSwitchedOffFolders(skills: Copy[], plugins: Plugin[], settings: Settings): void {
  for (const { key, ownSkill } of plugins) {
    const setting = settings.enabledPlugins.get(key);
    const copy = ownSkill && setting?.value === false && skills.find(({ skill }) => skill.file === ownSkill);
    if (!copy) continue;
    copy.skill.plugin = key;
    refuse(copy, { code: 'plugin-off', plugin: key, file: setting.file, layer: setting.layer });
  }
}

/** Why each plugin that does not load does not. */
export function findPluginBlockers(plugins: Plugin[], settings: Settings): Map<Plugin, Reason> {
  const blockers = new Map<Plugin, Reason>();
  for (const plugin of plugins) {
    const { key, fault, ownSkill } = plugin;
    if (!isPluginOn(plugin, settings)) blockers.set(plugin, offReason(plugin, settings));
    else if (fault) blockers.set(plugin, { code: 'plugin-unavailable', plugin: key, ...fault });
    else if (ownSkill && settings.pluginsOnly)
      blockers.set(plugin, { code: 'plugins-only', file: settings.pluginsOnly.file });
  }

  // Blocking one plugin can break another's dependency, so repeat until no more plugins are blocked.
  for (let before = -1; before !== blockers.size; ) {
    before = blockers.size;
    for (const plugin of plugins.filter((candidate) => !blockers.has(candidate))) {
      const unmet = plugin.dependencies.find(
        ({ key, range }) =>
          key !== currentKeyOf(plugin) &&
          !plugins.some(
            (other) => currentKeyOf(other) === key && !blockers.has(other) && isInRange(other.version, range),
          ),
      );
      if (!unmet) continue;
      const other = plugins.find((one) => one.key === unmet.key || currentKeyOf(one) === unmet.key);
      const fault = dependencyFault(unmet, other, other && blockers.get(other));
      blockers.set(plugin, { code: 'plugin-unavailable', plugin: plugin.key, ...fault });
    }
  }
  return blockers;
}

/** A dependency does not follow a marketplace's `renames`. */
const currentKeyOf = ({ key, renamedTo }: Plugin): string =>
  renamedTo ? renamedTo + key.slice(key.lastIndexOf('@')) : key;

function offReason({ key, ignoredSwitch }: Plugin, { enabledPlugins }: Settings): Reason {
  const setting = enabledPlugins.get(key);
  return {
    code: 'plugin-off',
    plugin: key,
    file: setting?.file,
    ...(setting && { layer: setting.layer }),
    ...(ignoredSwitch && { ignoredSwitch }),
  };
}

function dependencyFault(
  { key, range, obstacle }: Dependency,
  found: Plugin | undefined,
  blocker: Reason | undefined,
): PluginFault {
  const fault = (state: string, next: string): PluginFault => ({
    cause: `it needs the plugin ${[key, range ?? []].flat().join(' ')}, which ${state}`,
    next,
    file: undefined,
  });
  if (found && currentKeyOf(found) !== key)
    return fault(`is now called ${found.renamedTo}`, 'Its author has to use the new name in dependencies.');
  if (!found && obstacle)
    return { ...fault(`cannot be installed, because ${obstacle.cause}`, obstacle.next), file: obstacle.file };
  if (!found) return fault('is not installed', `Run ${installCommand(key)}.`);
  if (!blocker)
    return fault(`is at ${found.version ?? 'no version'}`, 'Update both plugins, or install a version in that range.');
  if (blocker.code === 'plugin-off' && !found.ignoredSwitch)
    return { ...fault('is off', `Turn it on: run ${turnOnCommand(key)}.`), remedy: { plugin: key, state: 'on' } };
  return fault('does not load', `Get ${key} to load first.`);
}

function isInRange(version: string | undefined, range: string | undefined): boolean {
  if (range === undefined || range === '*') return true;
  // Claude Code reads the first numbers in a loose version, and gives a prerelease only to a range that names one.
  const strict = version && validate(version) ? version : version?.match(/\d+(\.\d+){0,2}/)?.[0];
  if (strict === undefined || (/^[^+]*-/.test(strict) && !/\d-/.test(range))) return false;
  try {
    return satisfies(strict, range);
  } catch {
    return false;
  }
}
