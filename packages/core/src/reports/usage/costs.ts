import { estimateTokens } from '../../agents/claude-code/resolve/budget.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { totalColumns } from '../../agents/claude-code/resolve/listing.ts';
import { groupBy } from '../../base/collections.ts';
import { count, plural } from '../../base/format.ts';
import type { Skill } from '../../model/inventory.ts';
import type { Scope } from '../../model/scopes.ts';
import type { Packs } from '../../packs/pack.ts';
import { packNameOf } from '../../packs/pack-names.ts';
import type { Activities } from './activity.ts';
import { isNeverUsed } from './activity.ts';

/** The listing space that a skill, a plugin or a pack takes on every turn, and how often it is used. */
export interface Cost {
  name: string;
  /** The skill's id. For a plugin or a pack, that of its first skill. */
  id: string;
  scope: Scope;
  columns: number;
  /** The higher of Claude Code's own count and the count from transcripts. Null if neither is known. */
  uses: number | null;
  typed: number;
  chosen: number;
  weeks: number[];
}

/** Returns the costs, sorted by highest cost per use. */
export function costsOf({ listing }: Inventory, activities: Activities, of: 'skills' | 'plugins' | Packs): Cost[] {
  const listed = listing.entries.map(({ skill }) => skill).filter(({ plugin }) => of !== 'plugins' || plugin);
  const groups = groupBy(listed, (skill) =>
    of === 'skills' ? skill.name : of === 'plugins' ? (skill.plugin ?? '') : packNameOf(of, skill),
  );
  const costPerUse = ({ columns, uses }: Cost): number => columns / (1 + (uses ?? 0));
  return [...groups]
    .map(([name, skills]) => costOf(name, skills, activities))
    .sort((a, b) => costPerUse(b) - costPerUse(a));
}

export function costOf(name: string, skills: Skill[], activities: Activities): Cost {
  const { id, scope } = skills[0] as Skill;
  const cost: Cost = { name, id, scope, columns: 0, uses: null, typed: 0, chosen: 0, weeks: [] };
  for (const skill of skills) {
    const { typed = 0, chosen = 0, weeks = [] } = activities.get(skill.name) ?? {};
    cost.columns += skill.columns;
    cost.typed += typed;
    cost.chosen += chosen;
    if (skill.uses !== null || typed + chosen > 0)
      cost.uses = (cost.uses ?? 0) + Math.max(skill.uses ?? 0, typed + chosen);
    for (const [week, uses] of weeks.entries()) cost.weeks[week] = (cost.weeks[week] ?? 0) + uses;
  }
  return cost;
}

export function costsHeadline({ listing, snapshot }: Inventory, activities: Activities): string {
  if (!snapshot.user.usage && activities.size === 0)
    return 'Use is unknown: neither .claude.json nor a transcript tells of it';
  const idle = listing.entries.filter(({ skill }) => isNeverUsed(skill, activities));
  if (idle.length === 0) return 'No listed skill is known to be unused';
  const tokens = estimateTokens(totalColumns(idle, 'columns'), listing.budget);
  return `${plural(idle.length, 'listed skill has', 'listed skills have')} no use recorded, at ≈ ${count(tokens)} tokens a turn`;
}
