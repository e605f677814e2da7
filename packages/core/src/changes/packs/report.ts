// What a change of packs would do, by the real rules on the files as they would be afterwards.
import { refOf } from '../../agents/claude-code/resolve/copy.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { pathAndParents } from '../../base/paths.ts';
import { type Finding, HealthChecker } from '../../checks/health/checker.ts';
import { isErrorOrWarning } from '../../checks/health/rule.ts';
import { pluginSubagents, pluginTrust } from '../../checks/trust/plugin-trust.ts';
import { rankTrust, type TrustItem } from '../../checks/trust/report.ts';
import { type SkillContents, skillTrust } from '../../checks/trust/skill-trust.ts';
import type { Operation } from '../../model/change.ts';
import type { Skill } from '../../model/inventory.ts';
import type { SkillRef } from '../../model/reasons.ts';
import { type Runs, runsIn } from '../preview/effect.ts';
import { pathsOf } from '../preview/operation-view.ts';

export interface PackEffects {
  /** The descriptions that Claude would not get, and gets now or is offered. */
  dropped: { name: string; isNew: boolean }[];
  /** The descriptions that are dropped now, and would come back. */
  returning: string[];
  /** The names that an arriving skill shares with other copies, and what each would run. */
  clashes: { name: string; others: SkillRef[]; arrivingWins: boolean; after: Runs }[];
  findings: Finding[];
  /** What the arriving skills and plugins can run. */
  trust: TrustItem[];
}

interface Afterwards {
  before: Inventory;
  after: Inventory;
  openAfter: Open;
  /** The skills of `after` that the change brings or alters. */
  arriving: Skill[];
  /** The plugins that it brings or alters, since one may have no skill. */
  pluginKeys?: string[];
  contentsOf(skill: Skill): SkillContents;
}

/** The skills that are new, and those in whose folder the operations write. */
export function arrivingSkills(before: Inventory, after: Inventory, openAfter: Open, operations: Operation[]): Skill[] {
  const known = new Set(before.skills.map(({ id }) => id));
  const written = new Set(operations.flatMap((operation) => pathsOf(operation).slice(-1)).flatMap(pathAndParents));
  const isWritten = (file: string): boolean => written.has(openAfter(file.replace(/\/SKILL\.md$/, '')).real);
  return after.skills.filter(({ id, file }) => file !== null && (!known.has(id) || isWritten(file)));
}

export function packEffects({ before, after, openAfter, arriving, pluginKeys, contentsOf }: Afterwards): PackEffects {
  const { snapshot } = after;
  const isArriving = new Set(arriving.map(({ id }) => id));
  const statusBefore = new Map(before.skills.map(({ id, status }) => [id, status]));
  const checker = new HealthChecker({ inventory: after, open: openAfter, openUncached: openAfter });
  const plugins = snapshot.plugins.filter(
    ({ key }) => pluginKeys?.includes(key) || arriving.some(({ plugin }) => plugin === key),
  );
  return {
    dropped: after.skills
      .filter(({ id, status }) => status === 'dropped' && statusBefore.get(id) !== 'dropped')
      .map(({ id, name }) => ({ name, isNew: !statusBefore.has(id) })),
    returning: after.skills
      .filter(({ id, status }) => (status === 'full' || status === 'cut') && statusBefore.get(id) === 'dropped')
      .map(({ name }) => name),
    clashes: clashesOf(before, after, isArriving),
    findings: arriving
      .flatMap((skill) => checker.ofSkill(skill))
      .filter(({ severity, silencedBecause }) => isErrorOrWarning(severity) && silencedBecause === null)
      // A fix names a skill that is not there yet.
      .map((finding) => ({ ...finding, fix: null })),
    trust: rankTrust([
      ...plugins.flatMap((plugin) => [
        pluginTrust(openAfter, snapshot, plugin),
        ...pluginSubagents(openAfter, snapshot, plugin),
      ]),
      ...arriving.map((skill) => ({ ...skillTrust(openAfter, snapshot, skill, contentsOf(skill)), hasDetails: false })),
    ]),
  };
}

function clashesOf(before: Inventory, after: Inventory, isArriving: Set<string>): PackEffects['clashes'] {
  const staying = after.skills.filter(({ id, status }) => !isArriving.has(id) && status !== 'not-loaded');
  const byName = groupBy(staying, ({ name }) => name);
  return after.skills.flatMap(({ id, name, runsWhenTyped, runsWhenCalled }) => {
    if (!isArriving.has(id)) return [];
    // The name can also be a built-in entry that leaves the list, or the second name of another skill.
    const former = before.typed(name);
    const others = byName.get(name) ?? (former && !isArriving.has(former.id) ? [former] : []);
    if (others.length === 0) return [];
    return {
      name,
      others: others.map(refOf),
      arrivingWins: runsWhenTyped || runsWhenCalled,
      after: runsIn(after, name),
    };
  });
}
