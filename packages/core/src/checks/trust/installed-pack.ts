import type { Snapshot } from '../../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../../base/entry.ts';
import type { Skill } from '../../model/inventory.ts';
import type { Pack } from '../../packs/pack.ts';
import type { PackRow } from '../../reports/packs/report.ts';
import { FACT_KINDS, mergeGroups } from './facts.ts';
import { pluginItems } from './gather.ts';
import { rankTrust, type TrustItem } from './report.ts';
import { type SkillContents, skillTrust } from './skill-trust.ts';

/** What a pack's skills and plugins can run, whether they are on or not. */
export function trustOfPack(
  open: Open,
  snapshot: Snapshot,
  { name, skills }: Pack,
  contentsOf: (skill: Skill) => SkillContents,
): TrustItem[] {
  const keys = new Set(skills.flatMap(({ skill }) => [skill.plugin, skill.file]));
  const plugins = snapshot.plugins.filter(
    ({ key, ownSkill }) => key === name || keys.has(key) || keys.has(ownSkill ?? ''),
  );
  return rankTrust([
    ...plugins.flatMap((plugin) => pluginItems(open, snapshot, plugin)),
    ...skills.map(({ skill }) => skillTrust(open, snapshot, skill, contentsOf(skill))),
  ]);
}

export const countByKind = (items: TrustItem[]): PackRow['canRun'] =>
  mergeGroups(items.flatMap(({ groups }) => groups)).map(({ kind, total }) => ({
    kind,
    title: FACT_KINDS[kind].title,
    total,
  }));
