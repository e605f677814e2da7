import { groupBy } from '../../../base/collections.ts';
import type { Reason } from '../../../model/reasons.ts';
import { denialsOf, type FindDenial } from '../settings/deny-rules.ts';
import type { MainAgent, Settings } from '../settings/merge.ts';
import { addedBareNames } from './added.ts';
import { type Copy, isLoaded } from './copy.ts';
import type { Inventory, NameTable } from './inventory.ts';
import { isPresent, type LaterCopy } from './later-names.ts';
import type { Sources } from './load.ts';
import type { OrderedCopies } from './order.ts';
import {
  assignSecondName,
  dropAmbiguousShortNames,
  dropNamesWithSpaces,
  dropShortName,
  nameTable,
} from './second-names.ts';
import { mayBeTyped } from './states.ts';
import { isCallable, listedCopies, modelWinners } from './winners.ts';

/** Decides which copy runs under each name, when it is typed and when the model calls it. */
export function assignNames(
  { atStart, refused, laterCopies }: OrderedCopies,
  sources: Sources,
  settings: Settings,
): Pick<Inventory, 'typed' | 'called'> {
  const lasting = laterCopies.filter(({ until }) => until === undefined);
  const joined = lasting.map(({ copy }) => copy);
  const nested = joined.filter(({ skill }) => skill.scope === 'nested');
  const loadedLater = withoutAddedNamesakes(joined, nested);
  const winnersAtStart = modelWinners(atStart);
  const winners = withoutAddedNamesakes(withoutReplaced(winnersAtStart, lasting), joined);
  const typed = nameTable(atStart, [], sources);
  const called = nameTable(winners, loadedLater, sources);

  dropNamesWithSpaces(typed);
  // A plugin skill does not regain its short name when the copy that took the name is later refused, or when the
  // built-in entry that took it is replaced.
  const lostNames = [...refused.flatMap(({ skill, bareName }) => [skill.name, bareName]), ...addedBareNames(atStart)];
  for (const name of lostNames) for (const table of [typed, called]) dropShortName(table, name);
  for (const { shortName } of sources.builtIns.filter(isLoaded)) dropShortName(called, shortName);
  dropAmbiguousShortNames(called, [...listedCopies(winnersAtStart), ...listedCopies(loadedLater)]);

  for (const copy of atStart) {
    assignSecondName(copy, typed);
    copy.skill.runsWhenTyped = typed.get(copy.skill.name) === copy && mayBeTyped(copy.skill);
  }
  const findDenial = denialsOf(settings.denyRules);
  for (const copy of [...winners, ...loadedLater]) copy.skill.runsWhenCalled = mayBeCalled(copy, settings, findDenial);
  assignLaterSecondNames(atStart, laterCopies, sources);
  return { typed: lookUp(typed), called: lookUp(called) };
}

/** A copy that loads later competes for its second name only with the copies that are loaded at that point. */
function assignLaterSecondNames(atStart: Copy[], laterCopies: LaterCopy[], sources: Sources): void {
  for (const [readIndex, batch] of groupBy(laterCopies, (laterCopy) => laterCopy.readIndex)) {
    const present = laterCopies.filter((laterCopy) => isPresent(laterCopy, readIndex));
    const joined = present.map(({ copy }) => copy);
    const table = nameTable(withoutReplaced(atStart, present), joined, sources);
    for (const { copy } of batch) assignSecondName(copy, table);
  }
}

function withoutReplaced(copies: Copy[], laterCopies: LaterCopy[]): Copy[] {
  const replaced = new Set(laterCopies.flatMap(({ replaces }) => replaces ?? []));
  return replaced.size > 0 ? copies.filter((copy) => !replaced.has(copy)) : copies;
}

/** Another skill can join under an added skill's prefixed name. The model then gets the one that joined. */
function withoutAddedNamesakes(copies: Copy[], joined: Copy[]): Copy[] {
  const names = new Set(joined.map(({ skill }) => skill.name));
  return copies.filter(({ skill }) => skill.scope !== 'added' || !names.has(skill.name));
}

const lookUp =
  (table: Map<string, Copy>): NameTable =>
  (name) =>
    table.get(name)?.skill;

export const noSkillTool = ({ name, file, setIn }: MainAgent): Reason => ({
  code: 'no-skill-tool',
  agent: name,
  file: file ?? setIn,
  isBuiltIn: file === undefined,
});

function mayBeCalled(copy: Copy, settings: Settings, findDenial: FindDenial): boolean {
  const { skill, head, bareName, declaredName, shortName } = copy;
  if (!isCallable(copy)) return false;
  if (settings.listingDenied) {
    skill.reasons.push({ code: 'listing-denied', file: settings.listingDenied.file });
    return false;
  }
  if (settings.mainAgent?.lacksSkillTool) {
    skill.reasons.push(noSkillTool(settings.mainAgent));
    return false;
  }
  if (settings.listingOff) skill.reasons.push({ code: 'switched-off', ...settings.listingOff });
  if (settings.simpleMode) return false;
  if (settings.denyRules.length === 0) return true;
  // A rule still matches a second name that the skill lost in a clash.
  const secondName = declaredName ?? (skill.kind === 'skill' ? head.name : undefined);
  const denial = findDenial([...new Set([skill.name, bareName, secondName || bareName, shortName ?? bareName])]);
  if (denial)
    skill.reasons.push({ code: 'denied', rule: denial.value, isPlugin: skill.scope === 'plugin', file: denial.file });
  return !denial;
}
