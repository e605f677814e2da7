import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import { compareNames, groupBy } from '../base/collections.ts';
import { count, escapeRegExp, plural } from '../base/format.ts';
import { type Skill, STATUSES, type Status } from '../model/inventory.ts';
import { SCOPES, type Scope } from '../model/scopes.ts';
import type { Packs } from '../packs/pack.ts';
import { packNameOf } from '../packs/pack-names.ts';
import { type Activities, isNeverUsed, isOnlyTyped } from './usage/activity.ts';

export const SORT_KEYS = ['name', 'scope', 'status', 'cost', 'uses'] as const;
export type SortKey = (typeof SORT_KEYS)[number];

export interface RowQuery {
  /** Every word must occur in a name, a text, a path or the name of a pack. */
  search?: string | undefined;
  scopes?: Scope[] | undefined;
  statuses?: Status[] | undefined;
  /** Names of packs, or of a group such as "Yours". */
  packs?: string[] | undefined;
  neverUsed?: boolean | undefined;
  onlyTyped?: boolean | undefined;
  sort?: SortKey | undefined;
  descending?: boolean | undefined;
}

/** The copies of one name. The first copy owns the name, and a state applies to all of them. */
export type NameGroup = [Skill, ...Skill[]];

/** The sort order of inactive copies. Any other status gets index -1, so active copies come first. */
const INACTIVE_STATUSES: Status[] = ['later', 'shadowed', 'not-loaded'];
const inactiveRank = ({ status }: Skill): number => INACTIVE_STATUSES.indexOf(status);

/** Groups copies by name. Built-in entries come last, because users mainly look for their own skills. */
export function groupByName({ skills }: Inventory): NameGroup[] {
  const groups = [...groupBy(skills, ({ name }) => name).values()];
  for (const group of groups)
    if (group.length > 1) group.sort((left, right) => inactiveRank(left) - inactiveRank(right));
  const isBuiltIn = ([{ kind }]: NameGroup): number => Number(kind === 'built-in');
  return groups.sort((left, right) => isBuiltIn(left) - isBuiltIn(right) || compareNames(left[0].name, right[0].name));
}

const MEASURES: Record<Exclude<SortKey, 'name'>, (group: NameGroup) => number> = {
  scope: ([{ scope }]) => SCOPES.indexOf(scope),
  status: ([{ status }]) => STATUSES.indexOf(status),
  cost: (group) => group.reduce((sum, { columns }) => sum + columns, 0),
  uses: ([{ uses }]) => uses ?? -1,
};

/** The groups with a copy that fits the query. With a search and no sort, matches in the name come first. */
export function queryGroups(
  groups: NameGroup[],
  query: RowQuery,
  { home, activities = new Map(), readPacks }: { home: string; activities?: Activities; readPacks(): Packs },
): NameGroup[] {
  const { search = '', scopes, statuses, packs: packNames, neverUsed, onlyTyped, sort, descending } = query;
  const words = search
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => new RegExp(escapeRegExp(word.replace(/^\/(?=[\w:-]+$)/, '')), 'i'));
  // The home directory is replaced by ~, or a search for the user's name would match every path.
  const pathOf = ({ file }: Skill): string => (file?.startsWith(home) ? `~${file.slice(home.length)}` : (file ?? ''));
  const packs = words.length > 0 || packNames?.length ? readPacks() : undefined;
  const fits = (skill: Skill): boolean =>
    (!scopes?.length || scopes.includes(skill.scope)) &&
    (!statuses?.length || statuses.includes(skill.status)) &&
    (!packs || !packNames?.length || packNames.includes(packNameOf(packs, skill))) &&
    (!neverUsed || isNeverUsed(skill, activities)) &&
    (!onlyTyped || isOnlyTyped(activities.get(skill.name))) &&
    words.every(
      (word) =>
        word.test(skill.name) ||
        word.test(skill.description) ||
        word.test(skill.whenToUse) ||
        word.test(skill.secondName ?? '') ||
        word.test(pathOf(skill)) ||
        word.test(packs?.bySkill.get(skill.id)?.name ?? ''),
    );

  const found = groups.filter((group) => group.some(fits));
  const byMeasure = (measure: (group: NameGroup) => number, sign: number): NameGroup[] =>
    found
      .map((group) => ({ group, rank: sign * measure(group) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ group }) => group);
  if (sort && sort !== 'name') return byMeasure(MEASURES[sort], descending ? -1 : 1);
  if (!sort && words.length > 0)
    return byMeasure(
      ([{ name }]) => Number(name === search.trim()) + words.filter((word) => word.test(name)).length,
      -1,
    );
  return descending ? found.reverse() : found;
}

/** The one sentence that answers "does Claude see my skills?". */
export function skillsHeadline({ skills, listing }: Inventory): string {
  if (skills.every(({ kind }) => kind === 'built-in')) return 'You have no skills of your own yet';
  const offered = listing.entries.filter(({ skill }) => skill.kind !== 'built-in' && skill.status !== 'name-only');
  const read = offered.filter(({ skill }) => skill.status !== 'dropped').length;
  if (offered.length === 0) return 'Claude can read none of your descriptions';
  if (read < offered.length)
    return `Claude can read ${count(read)} of your ${plural(offered.length, 'listed description')}`;
  return read === 1
    ? 'Claude can read your one listed description'
    : `Claude can read all ${count(read)} of your listed descriptions`;
}
