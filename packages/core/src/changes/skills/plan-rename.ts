import { contestedName, overrideKeysOf } from '../../agents/claude-code/names.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { setKeys } from '../../agents/claude-code/settings/set-keys.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change, Note, SetKeys } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { describeCopy, type Skill } from '../../model/inventory.ts';
import { setField } from '../../skill-file/set-field.ts';
import { installedOf, relocateInstalled } from '../packs/installed.ts';
import { changeableSkill, PICKED_UP, type Planner } from '../planner.ts';
import { writableLayer } from '../settings/target.ts';
import { itemPathOf } from './content.ts';
import { assertFree, assertGoodName } from './destination.ts';
import { movableItem, moveWarnings, planRelocation } from './move.ts';

export function planRename(planner: Planner, { id, name }: IntentOf<'rename'>): Change {
  const { inventory } = planner;
  const skill = changeableSkill(inventory, id);
  const oldName = contestedName(skill);
  assertGoodName(name, skill.kind === 'command' ? 'command' : 'skill');
  if (name === oldName) throw new Refusal(`It is already called ${name}.`);
  assertNameFree(inventory, name, skill);

  const item = movableItem(planner, skill);
  const to = assertFree(
    planner,
    renamedPath(itemPathOf(inventory, skill.file), skill, name),
    skill.scope === 'personal',
    item.path,
  );
  const notes = moveWarnings(planner, skill);
  const declared = [...inventory.snapshot.skills, ...inventory.snapshot.nested, ...inventory.snapshot.commands].find(
    ({ path }) => path === skill.file,
  )?.head?.name;
  const installed = installedOf(planner, skill);
  // A lock entry goes by the name field, such as `My Skill` for the folder `my-skill`, so the two change together.
  const nameFieldMatches =
    declared?.toLowerCase() === oldName.toLowerCase() || (installed !== undefined && declared === installed.entry.name);
  const isLinked = (item.isLink && !installed?.link) || planner.open(skill.file).isLink;
  if (nameFieldMatches && isLinked)
    notes.push({ text: `This renames a link and leaves its target alone, so the name field still says ${declared}.` });
  const editSkillFile = nameFieldMatches && !isLinked ? (text: string) => setField(text, 'name', name) : undefined;
  const relocation = { type: 'move', skill, item, to, editSkillFile } as const;
  const move = installed ? relocateInstalled(planner, installed, relocation) : planRelocation(planner, relocation);
  notes.push(...move.notes);

  return {
    summary: `Rename ${describeCopy(skill)} ${oldName} to ${name}`,
    operations: [...move.operations, ...copyOverrides(planner, skill, name, notes)],
    notes,
    reload: PICKED_UP,
    removedNames: [{ name: skill.name, newName: name, scope: skill.scope }],
  };
}

/** Refuses a name that is taken, because a rename should resolve conflicts and never create one. */
function assertNameFree({ skills, typed }: Inventory, name: string, self: Skill): void {
  const holder = skills.find((skill) => skill.name === name && skill.status !== 'not-loaded') ?? typed(name);
  if (holder && holder !== self)
    throw new Refusal(
      `The name ${name} is taken by ${describeCopy(holder)} ${holder.file ?? holder.name}. Choose another.`,
    );
}

/** A command's name is its path, so a new one may move it between subfolders. */
function renamedPath(path: string, skill: Skill, name: string): string {
  const extension = path === skill.file ? (/\.md$/i.exec(baseName(path))?.[0] ?? '') : '';
  if (skill.kind !== 'command') return `${parentOf(path)}/${name}${extension}`;
  const relative = [skill.name, skill.name.replaceAll(':', '/')].find((candidate) =>
    path.endsWith(`/${candidate}${extension}`),
  );
  const root = relative ? path.slice(0, -(relative.length + extension.length + 1)) : parentOf(path);
  return `${root}/${name.replaceAll(':', '/')}${extension}`;
}

/** Overrides are copied instead of moved, because the old key still applies to other copies of the old name. */
function copyOverrides(planner: Planner, skill: Skill, newName: string, notes: Note[]): SetKeys[] {
  const { snapshot } = planner.inventory;
  return snapshot.layers.flatMap((layer) => {
    const overrides = layer.values.skillOverrides;
    const oldName = overrideKeysOf(skill).find((key) => overrides.has(key));
    if (oldName === undefined) return [];
    if (layer.layer === 'managed') {
      notes.push({ text: `Your organisation's setting for ${oldName} does not follow to the new name.` });
      return [];
    }
    return setKeys(snapshot, writableLayer(planner, layer), 'skillOverrides', [
      { key: newName, from: overrides.get(newName), to: overrides.get(oldName) },
    ]);
  });
}
