import { groupBy } from '../group-by.ts';
import { giveWay } from './added.ts';
import { type Copy, isFromAddedDir } from './copy.ts';
import { addPrefix, sayNested, sayScoped } from './prefix.ts';

/** A copy that is announced to Claude once it has read the file in play with the index `step`. */
export interface Arrival {
  copy: Copy;
  step: number;
  /** For a skill under its bare name, the step at which a clash renames it and it is announced again. */
  until?: number;
}

export const NEVER = Number.POSITIVE_INFINITY;

interface Rivals {
  /** The step from which a skill without a directory has this name. */
  heldFrom(name: string): number;
  /** Whether what comes from an added directory gives way to this name. */
  isGuarded(name: string): boolean;
  /** The bare names of what was prefixed at the start. */
  prefixedNames: Set<string>;
}

/** A skill with a directory is prefixed from the moment that anything else has its name, another such skill included. */
export function nameArrivals(arrivals: Arrival[], { heldFrom, isGuarded, prefixedNames }: Rivals): Arrival[] {
  const joined = arrivals.filter(({ step }) => step !== NEVER).sort((left, right) => left.step - right.step);
  const namesakes = groupBy(joined, ({ copy }) => copy.bareName);

  function describe(copy: Copy, isPrefixed: boolean, isHeld: boolean): Copy {
    if (!isPrefixed && isFromAddedDir(copy) && isGuarded(copy.secondClaim ?? '')) giveWay(copy, false);
    else {
      if (isPrefixed) addPrefix(copy);
      if (isHeld) sayScoped(copy);
      else sayNested(copy);
    }
    return copy;
  }

  return arrivals.flatMap(({ copy, step }): Arrival[] => {
    const { skill, bareName } = copy;
    const held = (isFromAddedDir(copy) || prefixedNames.has(bareName)) && isGuarded(bareName) ? 0 : heldFrom(bareName);
    if (step === NEVER) return [{ copy: describe(copy, held !== NEVER, held !== NEVER), step }];

    const clash = prefixedNames.has(bareName) ? 0 : Math.min(held, namesakes.get(bareName)?.[1]?.step ?? NEVER);
    if (clash <= step || clash === NEVER) return [{ copy: describe(copy, clash <= step, held <= step), step }];
    const early = describe({ ...copy, skill: { ...skill, reasons: [...skill.reasons] } }, false, false);
    if (early.skill.name !== bareName) return [{ copy: describe(copy, false, false), step }];
    return [
      { copy: early, step, until: clash },
      { copy: describe(copy, true, held === clash), step: clash },
    ];
  });
}
