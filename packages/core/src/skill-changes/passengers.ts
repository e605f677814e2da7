import type { Note, Planner } from '../changes/change.ts';
import { isWithin } from '../files/paths.ts';
import { manifestOf } from '../plugins/manifest.ts';
import type { Skill } from '../resolve/inventory.ts';
import { nameList } from '../wording/numbers.ts';
import { itemPathOf } from './item.ts';

/** What else lives in a skill's folder, and so goes wherever the skill goes. */
export function passengersOf({ inventory, open }: Planner, skill: Skill & { file: string }): Note[] {
  const folder = open(itemPathOf(inventory, skill.file));
  const commands = inventory.snapshot.commands
    .filter(({ path, fault }) => !fault && path !== skill.file && isWithin(folder.path, path))
    .map(({ name }) => name);
  return [
    commands.length > 0 && `The folder of ${skill.name} also holds ${nameList(commands)}. All of it goes along.`,
    manifestOf(folder).type === 'file' && `The folder of ${skill.name} is also a plugin, which goes along.`,
    !folder.isLink &&
      folder.child('.git').type === 'file' &&
      `${skill.name} is a submodule or a worktree. Git is not told, and will not find it in its new place.`,
  ].flatMap((text) => (text ? { text } : []));
}
