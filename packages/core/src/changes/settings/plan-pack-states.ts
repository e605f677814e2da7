import { nameList } from '../../base/format.ts';
import { type Change, NoEffect } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { packCalled } from '../../packs/pack-names.ts';
import { readPacks } from '../../packs/read-packs.ts';
import type { Planner } from '../planner.ts';
import { planStates } from './plan-states.ts';

/** Sets the state of all of a pack's skills as one change. */
export function planPackStates(planner: Planner, { pack: typed, ...intent }: IntentOf<'set-pack-state'>): Change {
  const { open, inventory } = planner;
  const packs = readPacks(open, inventory);
  const pack = packCalled(packs, typed);
  // An override goes by name, so it would also switch a copy from elsewhere that holds the name.
  const heldByOthers = new Set(
    inventory.skills
      .filter(({ id, status }) => packs.bySkill.get(id) !== pack && status !== 'shadowed' && status !== 'not-loaded')
      .map(({ name }) => name),
  );
  const all = [...new Set(pack.skills.map(({ skill }) => skill.name))];
  const [names, left] = [all.filter((name) => !heldByOthers.has(name)), all.filter((name) => heldByOthers.has(name))];
  const notes =
    left.length > 0 ? [{ text: `Left alone, since a skill from elsewhere holds the name: ${nameList(left)}.` }] : [];
  if (names.length === 0) throw new NoEffect(notes.length > 0 ? notes : [{ text: `${pack.name} has no skills here.` }]);
  const change = planStates(planner, { ...intent, type: 'set-state', names });
  return { ...change, summary: `${change.summary} (the pack ${pack.name})`, notes: [...notes, ...change.notes] };
}
