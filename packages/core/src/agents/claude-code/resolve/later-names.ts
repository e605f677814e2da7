import { groupBy } from '../../../base/collections.ts';
import { type Copy, isFromAddedDir } from './copy.ts';
import { addPrefix, appendNestedNote, appendScopedNote, hasNestedNote, replaceNestedNote } from './prefix.ts';

/** A copy that is added to the listing after Claude reads the touched file at `readIndex`. */
export interface LaterCopy {
  copy: Copy;
  readIndex: number;
  /** Index of the file read after which a name clash changes this entry, so that it is listed again. */
  until?: number;
  /**
   * The startup copy that this prefixed copy replaces. While it does, the model cannot call the original.
   */
  replaces?: Copy;
}

export const NEVER = Number.POSITIVE_INFINITY;
const AFTER_ALL_READS = Number.MAX_SAFE_INTEGER;

/** Says something about a name, as things stand after the file read at index `at`. */
export type NameTest = (name: string, at: number) => boolean;

interface NameClashes {
  /** Whether an unscoped skill has this name. */
  isTaken: NameTest;
  /** Whether --add-dir skills lose this name. */
  isReserved: NameTest;
  /** Whether a startup copy of this name is prefixed, even if the new name stopped it from loading. */
  isPrefixed: NameTest;
}

/** What clashes do to a copy from a nested or added directory. */
interface Naming {
  loses: 'nothing' | 'second name' | 'name' | 'name for second name';
  isScoped: boolean;
}

export const isPresent = ({ readIndex, until = NEVER }: LaterCopy, at: number): boolean =>
  readIndex <= at && at < until;

/** Claude Code names these copies afresh after each read. This gives the runs of reads with the same result. */
function namingsOver(reads: number[], namingAt: (at: number) => Naming): (Naming & Omit<LaterCopy, 'copy'>)[] {
  const changes = reads
    .map((readIndex) => ({ ...namingAt(readIndex), readIndex }))
    .filter(
      ({ loses, isScoped }, index, all) => loses !== all[index - 1]?.loses || isScoped !== all[index - 1]?.isScoped,
    );
  return changes.map((change, index) => {
    const next = changes[index + 1];
    return next ? { ...change, until: next.readIndex } : change;
  });
}

function applyNaming(copy: Copy, { loses, isScoped }: Naming): Copy {
  if (loses === 'second name') copy.declaredName = undefined;
  else if (loses !== 'nothing') addPrefix(copy, loses === 'name' ? undefined : copy.declaredName);
  if (isScoped) appendScopedNote(copy);
  else appendNestedNote(copy);
  return copy;
}

/**
 * Prefixes a skill from a nested or added directory while any other skill has its name, including another skill from
 * such a directory.
 */
export function nameLaterCopies(
  laterCopies: LaterCopy[],
  reads: number[],
  { isTaken, isReserved, isPrefixed }: NameClashes,
): LaterCopy[] {
  const loaded = laterCopies
    .filter(({ readIndex }) => readIndex !== NEVER)
    .sort((left, right) => left.readIndex - right.readIndex);
  const copiesByBareName = groupBy(loaded, ({ copy }) => copy.bareName);

  return laterCopies.flatMap(({ copy, readIndex }): LaterCopy[] => {
    const { bareName, declaredName } = copy;
    const sharedFrom = copiesByBareName.get(bareName)?.[1]?.readIndex ?? NEVER;

    function namingAt(at: number): Naming {
      const isLost = (name = ''): boolean => isFromAddedDir(copy) && isReserved(name, at);
      const prefixed = (loses: Naming['loses']): Naming => ({
        loses,
        isScoped: isTaken(bareName, at) || isReserved(bareName, at),
      });
      if (sharedFrom <= at || isPrefixed(bareName, at) || isTaken(bareName, at) || isLost(bareName))
        return prefixed('name');
      if (declaredName?.includes(':')) return { loses: 'second name', isScoped: false };
      return isLost(declaredName) ? prefixed('name for second name') : { loses: 'nothing', isScoped: false };
    }

    if (readIndex === NEVER) return [{ copy: applyNaming(copy, namingAt(AFTER_ALL_READS)), readIndex }];
    return namingsOver(reads.slice(readIndex), namingAt).map((naming) => ({
      ...naming,
      copy: applyNaming(naming.until === undefined ? copy : duplicate(copy), naming),
    }));
  });
}

/**
 * While a skill that loads later has a second name that an --add-dir skill has used since startup, the --add-dir skill
 * loses that name and is listed again with a prefix.
 */
export function displaceAdded(atStart: Copy[], reads: number[], isReserved: NameTest): LaterCopy[] {
  return atStart.flatMap((original) => {
    const { skill, bareName, declaredName } = original;
    if (skill.scope !== 'added' || skill.name.includes(':')) return [];

    function namingAt(at: number): Naming {
      if (isReserved(bareName, at)) return { loses: 'name', isScoped: true };
      const losesSecond = declaredName && !declaredName.includes(':') && isReserved(declaredName, at);
      return { loses: losesSecond ? 'name for second name' : 'nothing', isScoped: false };
    }

    return namingsOver(reads, namingAt)
      .filter(({ loses }) => loses !== 'nothing')
      .map((naming) => {
        const copy = applyNaming(duplicate(original), naming);
        copy.skill.id = `prefixed:${skill.id}`;
        if (naming.until === undefined) skill.reasons.push({ code: 'prefixed-later', name: copy.skill.name });
        return { ...naming, copy, replaces: original };
      });
  });
}

/**
 * An --add-dir skill that was prefixed only for its second name is listed again, as scoped, once a skill that loads
 * later has its bare name. It stays the same skill, so the new entry is a copy that nothing can call.
 */
export function rescopeAdded(atStart: Copy[], reads: number[], isTaken: NameTest): LaterCopy[] {
  return atStart.flatMap((original) => {
    const { skill, bareName } = original;
    if (skill.scope !== 'added' || skill.name === bareName || !hasNestedNote(original)) return [];
    const readIndex = reads.find((at) => isTaken(bareName, at));
    if (readIndex === undefined) return [];
    const copy = duplicate(original);
    replaceNestedNote(copy);
    return { copy, readIndex, until: NEVER };
  });
}

const duplicate = (copy: Copy): Copy => ({ ...copy, skill: { ...copy.skill, reasons: [...copy.skill.reasons] } });
