import { groupBy } from '../group-by.ts';
import { type Copy, isFromAddedDir } from './copy.ts';
import { addPrefix, sayNested, sayScoped } from './prefix.ts';

/** A copy that is announced to Claude once it has read the file in play with the index `step`. */
export interface Arrival {
  copy: Copy;
  step: number;
  /** The step at which a clash changes its entry, so that it is announced again. */
  until?: number;
}

export const NEVER = Number.POSITIVE_INFINITY;
const AFTER_ALL_READS = Number.MAX_SAFE_INTEGER;

interface Rivals {
  /** The step from which a skill without a directory has this name. */
  heldFrom(name: string): number;
  /** The step from which what comes from an added directory gives way to this name. */
  guardedFrom(name: string): number;
  /** The bare names of what was prefixed at the start, even if the new name then kept it from loading. */
  prefixedNames: Set<string>;
}

/** A skill with a directory is prefixed from the moment that anything else has its name, another such skill included. */
export function nameArrivals(arrivals: Arrival[], { heldFrom, guardedFrom, prefixedNames }: Rivals): Arrival[] {
  const joined = arrivals.filter(({ step }) => step !== NEVER).sort((left, right) => left.step - right.step);
  const namesakes = groupBy(joined, ({ copy }) => copy.bareName);

  return arrivals.flatMap(({ copy, step }): Arrival[] => {
    const { bareName, secondClaim } = copy;
    const givesWayFrom = (name: string | undefined): number =>
      name && isFromAddedDir(copy) ? guardedFrom(name) : NEVER;
    const shared = prefixedNames.has(bareName) ? 0 : (namesakes.get(bareName)?.[1]?.step ?? NEVER);
    const nameLost = Math.min(shared, heldFrom(bareName), givesWayFrom(bareName));
    const secondNameLost = givesWayFrom(secondClaim);
    const prefixed = secondClaim?.includes(':') ? nameLost : Math.min(nameLost, secondNameLost);
    const scoped = prefixed === NEVER ? NEVER : Math.max(prefixed, Math.min(heldFrom(bareName), guardedFrom(bareName)));

    function describe(described: Copy, at: number): Copy {
      if (prefixed <= at) addPrefix(described, nameLost <= at ? undefined : secondClaim);
      else if (secondNameLost <= at) described.secondClaim = undefined;
      if (scoped <= at) sayScoped(described);
      else sayNested(described);
      return described;
    }

    if (step === NEVER) return [{ copy: describe(copy, AFTER_ALL_READS), step }];
    const changes = [...new Set([prefixed, scoped])].filter((at) => step < at && at !== NEVER);
    return [step, ...changes].map((at, index) => {
      const until = changes[index];
      return until === undefined
        ? { copy: describe(copy, at), step: at }
        : { copy: describe(duplicate(copy), at), step: at, until };
    });
  });
}

const duplicate = (copy: Copy): Copy => ({ ...copy, skill: { ...copy.skill, reasons: [...copy.skill.reasons] } });
