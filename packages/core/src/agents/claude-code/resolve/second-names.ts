import { compareNames } from '../../../base/collections.ts';
import { mask } from '../../../base/mask.ts';
import { lastPartOf } from '../names.ts';
import { builtInCommand, type Copy, refOf } from './copy.ts';
import type { Sources } from './load.ts';
import { insertionIndex } from './order.ts';

const SECOND_NAME = /^[\p{L}\p{M}\p{N}_.:-]{1,256}$/u;

/** Maps each name to the first copy with that name, or else to the first that has it as a second or short name. */
export function nameTable(
  copies: Copy[],
  loadedLater: Copy[],
  { commandNames, commandAliases }: Sources,
): Map<string, Copy> {
  const table = new Map<string, Copy>();
  const addIfFree = (name: string | undefined, copy: Copy): void => {
    if (name !== undefined && !table.has(name)) table.set(name, copy);
  };
  const place = loadedLater.length > 0 ? insertionIndex(copies) : copies.length;
  for (const copy of copies) addIfFree(copy.skill.name, copy);
  for (const copy of loadedLater) addIfFree(copy.skill.name, copy);
  // Copies that load later are ordered by name, not by when they load.
  const sorted = loadedLater.toSorted((left, right) => compareNames(left.bareName, right.bareName));
  for (const part of [copies.slice(0, place), sorted, copies.slice(place)]) {
    for (const copy of part) if (!commandNames.has(copy.declaredName ?? '')) addIfFree(copy.declaredName, copy);
    for (const copy of part) if (copy.builtIn) addIfFree(copy.shortName, copy);
    for (const copy of part) {
      const { shortName } = copy;
      if (shortName && !commandNames.has(shortName) && !commandAliases.includes(shortName)) addIfFree(shortName, copy);
    }
  }
  return table;
}

/** A name with a space cannot be typed, because everything after the space is parsed as arguments. */
export function dropNamesWithSpaces(table: Map<string, Copy>): void {
  for (const name of table.keys()) if (name.includes(' ')) table.delete(name);
}

/** The model cannot call a listed plugin skill by its unprefixed name if that name also matches another listed skill. */
export function dropAmbiguousShortNames(table: Map<string, Copy>, listed: Copy[]): void {
  const matchCounts = new Map<string | undefined, number>();
  for (const { skill, shortName } of listed) {
    if (skill.scope === 'synced' || !skill.name.includes(':')) continue;
    const tail = lastPartOf(skill.name);
    for (const name of tail === shortName ? [tail] : [tail, shortName])
      matchCounts.set(name, (matchCounts.get(name) ?? 0) + 1);
  }
  for (const copy of listed) {
    const name = copy.shortName ?? '';
    if (table.get(name) === copy && (matchCounts.get(name) ?? 0) > 1) dropShortName(table, name);
  }
}

/** Takes a name out of the table if a plugin's skill has it without the prefix. */
export function dropShortName(table: Map<string, Copy>, name = ''): void {
  const owner = table.get(name);
  if (owner?.skill.scope === 'plugin' && owner.shortName === name) table.delete(name);
}

/** A second name is shown only where it is well formed and leads to a copy of the same name. */
export function assignSecondName({ skill, head, declaredName: requested }: Copy, table: Map<string, Copy>): void {
  if (requested === undefined || requested === skill.name || skill.name.endsWith(`:${requested}`)) return;
  const owner = table.get(requested)?.skill;
  // A name that another skill shows anyway is no secret.
  const isSecret = head.isMasked && owner?.name !== requested && table.get(requested)?.head.isMasked !== false;
  const shown = isSecret ? mask(requested) : requested;
  if (!SECOND_NAME.test(requested))
    skill.reasons.push({ code: 'second-name-invalid', secondName: shown.slice(0, 300) });
  else if (owner?.name === skill.name) skill.secondName = shown;
  else
    skill.reasons.push({
      code: 'second-name-taken',
      secondName: shown,
      by: owner ? refOf(owner) : builtInCommand(requested),
    });
}
