import { isListed, isLoaded } from '../../agents/shared/skills.ts';
import { count, type Label, plural } from '../../base/format.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import type { MatrixRow } from './matrix.ts';
import { isTypedOnly } from './statuses.ts';

/** The ways in which agents can differ on one skill, the gravest first. */
export const DIFFERENCES = ['open', 'skipped', 'drifted', 'race', 'text', 'off', 'unshared', 'claude-only'] as const;
export type Difference = (typeof DIFFERENCES)[number];

export const DIFFERENCE_LABELS: Record<Difference, Label> = {
  open: { text: 'Hidden from only some', tone: 'warn' },
  skipped: { text: 'Skipped by some', tone: 'bad' },
  drifted: { text: 'Copies differ', tone: 'warn' },
  race: { text: 'Any copy may load', tone: 'warn' },
  text: { text: 'Less text for some', tone: 'warn' },
  off: { text: 'Off for some', tone: 'quiet' },
  unshared: { text: 'Not shared', tone: 'quiet' },
  'claude-only': { text: 'Not shared', tone: 'quiet' },
};

const COUNTED: Record<Difference, string> = {
  open: 'hidden from some models and open to others',
  skipped: 'skipped by an agent',
  drifted: 'with a copy that differs',
  race: 'where any copy may load',
  text: 'with less text for some',
  off: 'off for some',
  unshared: 'not shared with all',
  'claude-only': 'in commands, plugins or managed folders that others do not read',
};

/** The copy of this row's name that an agent loads in place of this one. */
export const copyLoadedBy = ({ copies }: MatrixRow, column: number): MatrixRow | undefined =>
  copies.find(({ skills }) => skills[column] && isLoaded(skills[column]));

/** Whether it is a kind of entry that is not the user's to link into another agent's folder. */
export const isClaudeOnly = ({ claude }: MatrixRow): boolean =>
  claude !== undefined &&
  (claude.copy.kind === 'command' || ['plugin', 'synced', 'enterprise'].includes(claude.copy.scope));

/** An agent that sends no descriptions at all makes no difference here, since that is said once for all rows. */
export function differencesOf(row: MatrixRow, givesNamesOnly: boolean[]): Difference[] {
  // An agent that loads an identical copy has this very skill.
  const got = row.skills.map((skill, column) =>
    row.isDrifted || (skill && skill.status !== 'shadowed')
      ? skill
      : (copyLoadedBy(row, column)?.skills[column] ?? skill),
  );
  const some = (test: (skill: AgentSkill, column: number) => boolean): boolean =>
    got.some((skill, column) => skill !== undefined && test(skill, column));
  const isLoadedAnywhere = some(isLoaded);
  const isMissing = isLoadedAnywhere && got.some((skill, column) => !skill && !copyLoadedBy(row, column));
  const isKeptFromModel = (skill: AgentSkill, column: number): boolean =>
    column === 0 ? skill.status === 'hidden' && row.claude?.copy.status !== 'later' : isTypedOnly(skill);
  const isLess = ({ status }: AgentSkill, column: number): boolean =>
    status === 'cut' || (status === 'name-only' && !givesNamesOnly[column]);
  const texts = new Set(got.map((skill, column) => (givesNamesOnly[column] ? null : skill?.description) ?? null));
  texts.delete(null);
  const holds: Record<Difference, boolean> = {
    open: some(isListed) && some(isKeptFromModel),
    skipped:
      some(({ status }, column) => status === 'skipped' && (isLoadedAnywhere || column > 0)) &&
      got.some((skill) => skill?.status !== 'skipped'),
    drifted: row.isDrifted,
    race: row.isDrifted && some(({ race }) => race),
    text:
      (some(isLess) && texts.size > 1) ||
      (some(isListed) && some((skill, column) => skill.status === 'hidden' && !isKeptFromModel(skill, column))),
    off: isLoadedAnywhere && some(({ status }) => status === 'off' || (status === 'shadowed' && !row.isDrifted)),
    unshared: isMissing && !isClaudeOnly(row),
    'claude-only': isMissing && isClaudeOnly(row),
  };
  return DIFFERENCES.filter((difference) => holds[difference]);
}

/** The sentence that answers "what differs?". */
export function agentsHeadline(rows: MatrixRow[], agents: number): string {
  if (agents === 1) return 'Claude Code is the only agent found on this machine';
  if (rows.length === 0) return 'You have no skills of your own yet';
  const differing = rows.filter(({ differences }) => differences.length > 0).length;
  if (differing === 0) return `No skill differs between these ${agents} agents`;
  return `${count(differing)} of ${plural(rows.length, 'skill')} ${differing === 1 ? 'differs' : 'differ'} between these ${agents} agents`;
}

/** Counts each row once, under its gravest difference. It is empty if none differs. */
export function describeDifferences(rows: MatrixRow[]): string {
  return DIFFERENCES.flatMap((difference) => {
    const total = rows.filter(({ differences }) => differences[0] === difference).length;
    return total > 0 ? `${count(total)} ${COUNTED[difference]}` : [];
  }).join(', ');
}
