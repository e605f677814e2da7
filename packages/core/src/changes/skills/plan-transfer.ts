import { ownNameOf } from '../../agents/claude-code/names.ts';
import { mayHoldSecrets } from '../../base/mask.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { describeCopy, type Skill } from '../../model/inventory.ts';
import type { OwnScope } from '../../model/scopes.ts';
import { installedOf, relocateInstalled } from '../packs/installed.ts';
import { changeableSkill, PICKED_UP, type Planner, skillById } from '../planner.ts';
import { contentOf, itemPathOf } from './content.ts';
import { assertFree, assertGoodName, freePlace } from './destination.ts';
import { movableItem, moveWarnings, planRelocation } from './move.ts';

function destinationOf(planner: Planner, skill: Skill & { file: string }, to: OwnScope): string {
  const name = ownNameOf(skill);
  if (!/\.md$/i.test(skill.file)) throw new Refusal(`${skill.name} has no file of its own to copy.`);
  if (name.split(':').some((part) => /^\.*$|[\\/]/.test(part)))
    throw new Refusal(`The name ${name} cannot be a file's name.`);
  const asCommand = `commands/${name.replaceAll(':', '/')}`;
  if (itemPathOf(planner.inventory, skill.file) === skill.file) return freePlace(planner, to, `${asCommand}.md`);
  return freePlace(planner, to, skill.kind === 'command' ? asCommand : `skills/${name}`);
}

/** Copies the resolved content, so that the copy is independent even if the original is a symlink. */
export function copyOut(
  planner: Planner,
  skill: Skill & { file: string },
  to: OwnScope,
): Pick<Change, 'operations' | 'notes'> {
  const { open, inventory } = planner;
  const content = contentOf(open, inventory, skill.file);
  if (content.type !== 'directory' && content.type !== 'file') throw new Refusal(`${skill.file} cannot be read.`);
  if (content.type === 'file' && mayHoldSecrets(open(skill.file)))
    throw new Refusal(`${skill.file} leads to ${content.real}, which is not a Markdown file and may hold secrets.`);
  // A copy that included the manifest would be a second plugin, with its own hooks.
  if (skill.scope === 'plugin' && content.child('.claude-plugin').type !== 'missing')
    throw new Refusal(`${skill.name} is its whole plugin, so there is nothing to copy out of it.`);
  return planRelocation(planner, {
    type: 'copy',
    skill,
    item: content,
    to: destinationOf(planner, skill, to),
    scope: to,
  });
}

function moveOut(
  planner: Planner,
  skill: Skill & { file: string },
  scope: OwnScope,
): Pick<Change, 'operations' | 'notes'> {
  const item = movableItem(planner, skill);
  const relocation = { type: 'move', skill, item, to: destinationOf(planner, skill, scope), scope } as const;
  const installed = installedOf(planner, skill);
  return installed ? relocateInstalled(planner, installed, relocation) : planRelocation(planner, relocation);
}

export function planTransfer(planner: Planner, { id, to, keepsOriginal }: IntentOf<'transfer'>): Change {
  const skill = (keepsOriginal ? skillById : changeableSkill)(planner.inventory, id);
  const { operations, notes } = (keepsOriginal ? copyOut : moveOut)(planner, skill, to);
  return {
    summary: `${keepsOriginal ? 'Copy' : 'Move'} ${describeCopy(skill)} ${skill.name} to your ${to} skills`,
    operations,
    notes: [...moveWarnings(planner, skill), ...notes],
    reload: PICKED_UP,
  };
}

/** `commands/x.md` becomes `skills/x/SKILL.md` beside it, which ranks above every command. */
export function planMakeSkill(planner: Planner, { id }: IntentOf<'make-skill'>): Change {
  const skill = changeableSkill(planner.inventory, id);
  const origin = planner.inventory.snapshot.commands.find(({ path }) => path === skill.file);
  if (!origin) throw new Refusal(`${skill.name} is not a command file.`);
  const name = skill.name.replaceAll(':', '-');
  assertGoodName(name, 'skill');

  const commands =
    planner.inventory.snapshot.searched.find(
      (folder) => baseName(folder) === 'commands' && skill.file.startsWith(`${folder}/`),
    ) ?? '';
  const folder = assertFree(planner, `${parentOf(commands)}/skills/${name}`, skill.scope === 'personal');
  const item = movableItem(planner, skill);
  const to = item.type === 'directory' ? folder : `${folder}/SKILL.md`;
  const { operations, notes } = planRelocation(planner, { type: 'move', skill, item, to });
  const activatedFields = [
    origin.head?.paths.length ? 'paths' : [],
    origin.head?.name && origin.head.name !== name ? 'name' : [],
  ].flat();
  return {
    summary: `Turn the command ${skill.name} into a skill`,
    operations,
    notes: [
      ...moveWarnings(planner, skill),
      ...notes,
      ...activatedFields.map((field) => ({ text: `Its ${field} field, which commands ignore, now takes effect.` })),
    ],
    reload: PICKED_UP,
    removedNames: name === skill.name ? [] : [{ name: skill.name, newName: name }],
  };
}
