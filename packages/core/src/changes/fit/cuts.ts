import { overrideKeysOf } from '../../agents/claude-code/names.ts';
import { otherPartsOf } from '../../agents/claude-code/plugins/manifest.ts';
import type { Inventory, ListingEntry } from '../../agents/claude-code/resolve/inventory.ts';
import { type LayerFile, outranking } from '../../agents/claude-code/settings/layers.ts';
import { groupBy } from '../../base/collections.ts';
import { columnsOf } from '../../base/columns.ts';
import type { Skill } from '../../model/inventory.ts';
import { packNameOf } from '../../packs/pack-names.ts';
import { readPacks } from '../../packs/read-packs.ts';
import { type Activities, isOnlyTyped } from '../../reports/usage/activity.ts';
import { type FitFacts, type KeepReason, lastUseOf } from './keep.ts';

/** From the least harmful to the most. */
const CUT_KINDS = ['only-typed', 'unused', 'built-in', 'long-unused', 'plugin'] as const;
export type CutKind = (typeof CUT_KINDS)[number];

export interface Cut {
  kind: CutKind;
  /** A skill's name, or a plugin's key. */
  name: string;
  state: 'user-invocable-only' | 'name-only' | 'off';
  /** The columns that it frees. */
  saves: number;
  /** The name of its pack, or of a group such as "Yours". */
  pack: string;
}

/** Lists every possible cut in `target`, sorted by least harm and then by largest saving. */
export function possibleCuts(
  inventory: Inventory,
  facts: FitFacts,
  kept: Map<string, KeepReason>,
  target: LayerFile,
): Cut[] {
  const { layers } = inventory.snapshot;
  // An override of a bare name also applies to prefixed copies, which may be in use.
  const sharedOverrideKeys = new Set(
    inventory.skills
      .filter(({ scope, kind }) => scope !== 'plugin' && kind !== 'built-in')
      .flatMap((skill) => overrideKeysOf(skill).filter((key) => key !== skill.name)),
  );
  const packs = readPacks(facts.open, inventory);
  const skillCuts = inventory.listing.entries
    .filter(
      ({ skill: { name, scope } }) =>
        scope !== 'plugin' &&
        !kept.has(name) &&
        !sharedOverrideKeys.has(name) &&
        !outranking(layers, target, 'skillOverrides', name),
    )
    .map((entry) => cutOf(entry, facts, packNameOf(packs, entry.skill)));
  return [...skillCuts, ...pluginCuts(inventory, facts, kept, target)]
    .filter(({ saves }) => saves > 0)
    .sort((a, b) => CUT_KINDS.indexOf(a.kind) - CUT_KINDS.indexOf(b.kind) || b.saves - a.saves);
}

const hasNoUse = (skill: Skill, activities: Activities): boolean => !skill.uses && lastUseOf(skill, activities) === 0;

/**
 * Chooses manual only if typing the name runs this copy. Other skills become name-only, so Claude can still call them.
 */
function cutOf({ skill, wantedColumns }: ListingEntry, { activities }: FitFacts, pack: string): Cut {
  const { name, kind, runsWhenTyped } = skill;
  const isUnused = hasNoUse(skill, activities);
  const manual = (why: CutKind): Cut => ({
    kind: why,
    name,
    state: 'user-invocable-only',
    saves: wantedColumns + 1,
    pack,
  });
  if (kind !== 'built-in' && runsWhenTyped && isOnlyTyped(activities.get(name))) return manual('only-typed');
  if (kind !== 'built-in' && runsWhenTyped && isUnused) return manual('unused');
  return {
    kind: kind === 'built-in' && isUnused ? 'built-in' : 'long-unused',
    name,
    state: 'name-only',
    saves: wantedColumns - columnsOf(`- ${name}`),
    pack,
  };
}

/** A plugin can be turned off only if it was never used, contains only skills, and no other plugin depends on it. */
function pluginCuts(
  { skills, listing, snapshot }: Inventory,
  facts: FitFacts,
  kept: Map<string, KeepReason>,
  target: LayerFile,
): Cut[] {
  const skillsOf = groupBy(skills, ({ plugin }) => plugin);
  const entriesOf = groupBy(listing.entries, ({ skill }) => skill.plugin);
  const needed = new Set(snapshot.plugins.flatMap(({ dependencies }) => dependencies.map(({ key }) => key)));
  return snapshot.plugins.flatMap((plugin) => {
    const { key, ownSkill } = plugin;
    const isUnused = skillsOf.get(key)?.every((skill) => !kept.has(skill.name) && hasNoUse(skill, facts.activities));
    if (
      !isUnused ||
      needed.has(key) ||
      ownSkill ||
      outranking(snapshot.layers, target, 'enabledPlugins', key) ||
      otherPartsOf(facts.open, plugin).length > 0
    )
      return [];
    const saves = (entriesOf.get(key) ?? []).reduce((sum, { wantedColumns }) => sum + wantedColumns + 1, 0);
    return { kind: 'plugin', name: key, state: 'off', saves, pack: key };
  });
}
