import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { totalColumns } from '../../agents/claude-code/resolve/listing.ts';
import { groupBy } from '../../base/collections.ts';
import type { Skill } from '../../model/inventory.ts';
import type { Scenario } from '../../model/machine.ts';
import { behindOf, comparerOf } from '../../packs/compare-pack.ts';
import type { HashReader } from '../../packs/installed-files.ts';
import type { Pack, Packs } from '../../packs/pack.ts';
import { packNameOf, YOURS } from '../../packs/pack-names.ts';
import { columnsBy } from '../listing.ts';
import type { Activities } from '../usage/activity.ts';
import { costOf } from '../usage/costs.ts';
import type { PackRow, PacksReport, SkillSource } from './report.ts';
import { effectOfRemoving } from './without-pack.ts';
import {
  describeSource,
  lockFaultMessage,
  marksOf,
  missingCause,
  OVERWRITE_WARNINGS,
  packsHeadline,
} from './wording.ts';

export interface PackFacts extends HashReader {
  inventory: Inventory;
  scenario: Scenario;
  packs: Packs;
  activities: Activities;
}

export function packRow(facts: PackFacts, pack: Pack, canRun: PackRow['canRun']): PackRow {
  const { inventory, scenario } = facts;
  const { name, kind, source, version, root } = pack;
  const compare = comparerOf(facts, inventory.snapshot, pack);
  const compared = pack.skills.map((member) => ({ skill: member.skill, ...compare(member) }));
  const skills = compared.map(({ skill: { id, name, file, scope, state, status }, modified, unknownBecause }) => ({
    id,
    name,
    file: file ?? '',
    scope,
    state,
    status,
    modified,
    unknownBecause,
  }));
  const missing = pack.missing.map((one) => ({
    name: one.name,
    lockFile: one.lockFile.file,
    cause: missingCause(one.unlinkedFolder !== undefined),
  }));
  const changed = compared.flatMap(({ skill, isBehind }) => (isBehind ? skill.name : []));
  const behind = behindOf(facts, inventory.snapshot, pack, changed);
  return {
    name,
    kind,
    source,
    version,
    folder: root ?? null,
    skills,
    missing,
    behind,
    marks: marksOf({ skills, missing, behind }),
    ...figuresOf(
      facts,
      compared.map(({ skill }) => skill),
    ),
    ...effectOfRemoving(inventory, scenario, pack),
    canRun,
  };
}

function figuresOf({ inventory, activities }: PackFacts, skills: Skill[]): Omit<PacksReport['yours'], 'skills'> {
  const { entries } = inventory.listing;
  const own = new Set(skills);
  const columns = columnsBy(entries, (skill) => own.has(skill)).get(true) ?? 0;
  // Use is recorded by name, and belongs to the copy that holds the name.
  const holders = skills.filter(({ status }) => status !== 'shadowed');
  const uses = [...groupBy(holders, ({ name }) => name)].map(
    ([name, [skill]]) => costOf(name, [skill], activities).uses,
  );
  const isUnknown = uses.every((total) => total === null) && (uses.length > 0 || !inventory.snapshot.user.usage);
  return {
    columns,
    share: columns / (totalColumns(entries, 'columns') || 1),
    dropped: skills.filter(({ status }) => status === 'dropped').length,
    uses: isUnknown ? null : uses.reduce((sum: number, total) => sum + (total ?? 0), 0),
    usedSkills: uses.filter(Boolean).length,
  };
}

/** Puts the rows together, the largest share of the listing first. */
export function packsReport(facts: PackFacts, rows: PackRow[]): PacksReport {
  const { inventory, packs } = facts;
  const yours = inventory.skills.filter((skill) => packNameOf(packs, skill) === YOURS);
  const report = {
    packs: rows.toSorted((one, other) => other.columns - one.columns),
    yours: { skills: yours.length, ...figuresOf(facts, yours) },
    problems: packs.lockFiles.flatMap(({ file, fault }) => (fault ? { file, message: lockFaultMessage(fault) } : [])),
  };
  const dropped = inventory.listing.entries.filter(({ skill }) => skill.status === 'dropped').length;
  return { headline: packsHeadline(report, dropped), ...report };
}

/** Null for a skill that is in no pack. */
export function skillSource(reader: HashReader, { snapshot }: Inventory, packs: Packs, id: string): SkillSource | null {
  const pack = packs.bySkill.get(id);
  const member = pack?.skills.find(({ skill }) => skill.id === id);
  if (!pack || !member) return null;
  const { name, kind, source, version } = pack;
  const { modified, unknownBecause } = comparerOf(reader, snapshot, pack)(member);
  // A skill folder that is also a plugin has no installer.
  const overwriteWarning = name.endsWith('@skills-dir') ? null : OVERWRITE_WARNINGS[kind];
  return {
    pack: name,
    kind,
    source,
    version,
    summary: describeSource(pack),
    modified,
    unknownBecause,
    overwriteWarning,
  };
}
