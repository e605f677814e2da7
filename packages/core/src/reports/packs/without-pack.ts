import type { SkillFile } from '../../agents/claude-code/folders/skill-file.ts';
import type { Plugin } from '../../agents/claude-code/plugins/plugin.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { resolve } from '../../agents/claude-code/resolve/resolve.ts';
import type { Scenario } from '../../model/machine.ts';
import type { Pack } from '../../packs/pack.ts';
import type { PackRow } from './report.ts';

const droppedIn = ({ listing }: Inventory): Set<string> =>
  new Set(listing.entries.flatMap(({ skill }) => (skill.status === 'dropped' ? skill.id : [])));

/** Runs the real rules on the setup without the pack, in which the copies that it shadows come back too. */
export function effectOfRemoving(
  inventory: Inventory,
  scenario: Scenario,
  pack: Pack,
): Pick<PackRow, 'returnWithout' | 'droppedWithout'> {
  const dropped = droppedIn(inventory);
  if (pack.skills.every(({ skill }) => skill.status === 'not-loaded'))
    return { returnWithout: 0, droppedWithout: dropped.size };

  const { snapshot } = inventory;
  const paths = new Set(pack.skills.map(({ skill }) => (skill.scope === 'plugin' ? null : skill.file)));
  const keys = new Set([pack.name, ...pack.skills.map(({ skill }) => skill.plugin)]);
  const others = (files: SkillFile[]): SkillFile[] => files.filter(({ path }) => !paths.has(path));
  const otherPlugins = (plugins: Plugin[]): Plugin[] => plugins.filter(({ key }) => !keys.has(key));
  const { skills, commands, nested, plugins, onceSeeded } = snapshot;
  const after = resolve(
    {
      ...snapshot,
      skills: others(skills),
      commands: others(commands),
      nested: others(nested),
      plugins: otherPlugins(plugins),
      ...(onceSeeded && { onceSeeded: { ...onceSeeded, plugins: otherPlugins(onceSeeded.plugins) } }),
    },
    scenario,
  );
  const returned = after.listing.entries.filter(({ skill }) => dropped.has(skill.id) && skill.status !== 'dropped');
  return { returnWithout: returned.length, droppedWithout: droppedIn(after).size };
}
