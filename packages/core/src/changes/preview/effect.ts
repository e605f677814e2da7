import { refOf } from '../../agents/claude-code/resolve/copy.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import type { Skill } from '../../model/inventory.ts';
import type { SkillRef } from '../../model/reasons.ts';
import { listingTotals } from '../../reports/listing.ts';
import { runsOf } from '../../reports/why.ts';

/** What a name runs when it is typed and when the model calls it. */
export interface Runs {
  user: SkillRef | null;
  model: SkillRef | null;
}

export interface NameEffect {
  name: string;
  before: Runs;
  after: Runs;
}

export interface ListingEffect {
  budget: number;
  wanted: { before: number; after: number };
  dropped: { before: number; after: number };
}

export function runsIn(inventory: Inventory, name: string): Runs {
  const { user, model } = runsOf(inventory, name);
  return { user: user ? refOf(user) : null, model: model ? refOf(model) : null };
}

/** Returns the before and after of each name whose target changes, and of each name in `alsoShown`. */
export function nameEffects(before: Inventory, after: Inventory, alsoShown: string[]): NameEffect[] {
  const signature = ({ id, name, secondName, runsWhenTyped, runsWhenCalled }: Skill): string =>
    [id, name, secondName, runsWhenTyped, runsWhenCalled].join('\n');
  const onlyIn = (one: Inventory, other: Inventory): Skill[] => {
    const others = new Set(other.skills.map(signature));
    return one.skills.filter((skill) => !others.has(signature(skill)));
  };
  const touched = [...onlyIn(before, after), ...onlyIn(after, before)].flatMap(({ name, secondName }) =>
    secondName ? [name, secondName] : name,
  );
  return [...new Set([...alsoShown, ...touched])]
    .map((name) => ({ name, before: runsIn(before, name), after: runsIn(after, name) }))
    .filter(
      (effect) => alsoShown.includes(effect.name) || JSON.stringify(effect.before) !== JSON.stringify(effect.after),
    );
}

export function listingEffect(before: Inventory, after: Inventory): ListingEffect {
  const [now, then] = [listingTotals(before), listingTotals(after)];
  return {
    budget: then.budget.columns,
    wanted: { before: now.wanted, after: then.wanted },
    dropped: { before: now.dropped, after: then.dropped },
  };
}
