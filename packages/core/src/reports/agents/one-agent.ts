// What `list`, `listing` and `why` say when they are asked about one agent.

import { isListed, isLoaded } from '../../agents/shared/skills.ts';
import { count, plural } from '../../base/format.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import type { Matrix, MatrixRow } from './matrix.ts';
import type { PredictedAgent } from './predicted-agent.ts';
import { agentTitle } from './statuses.ts';

export function agentHeadline({ column, inventory }: PredictedAgent): string {
  const own = inventory.skills.filter(({ file }) => file !== null);
  if (own.length === 0) return `${agentTitle(column)} finds no skill of yours`;
  const [loaded, listed] = [own.filter(isLoaded).length, own.filter(isListed).length];
  const told = listed < loaded ? `, and tells its model of ${count(listed)}` : '';
  return `${agentTitle(column)} loads ${count(loaded)} of the ${plural(own.length, 'skill')} that it finds${told}`;
}

export function agentListingHeadline({ column, inventory: { listing, budget } }: PredictedAgent): string {
  const spent = budget ? `, in ${count(budget.used)} of ${count(budget.limit)} ${budget.unit}` : '';
  return `${agentTitle(column)} tells its model of ${plural(listing.length, 'skill')}${spent}`;
}

/** The files that an agent or a folder gives this name, in any letter case. */
export function rowsCalled({ rows }: Matrix, given: string): MatrixRow[] {
  const wanted = given.replace(/^[/$]/, '').toLowerCase();
  return rows.filter(({ name, file, skills }) =>
    [name, file.endsWith('/SKILL.md') && baseName(parentOf(file)), ...skills.map((skill) => skill?.name)].some(
      (candidate) => candidate && candidate.toLowerCase() === wanted,
    ),
  );
}
