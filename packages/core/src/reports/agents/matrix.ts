import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { compareNames } from '../../base/collections.ts';
import { AGENT_STATUSES, type AgentSkill } from '../../model/other-agent.ts';
import { findReason } from '../../model/reasons.ts';
import { type ClaudeSkill, claudeSkills } from './claude-skills.ts';
import { DIFFERENCES, type Difference, differencesOf } from './differences.ts';
import { type AgentColumn, CLAUDE_COLUMN, type PredictedAgent } from './predicted-agent.ts';
import { namesOnlyReason } from './statuses.ts';

/** One real file, and what each agent makes of it. */
export interface MatrixRow {
  file: string;
  name: string;
  claude: ClaudeSkill | undefined;
  /** One for each column. It is undefined for an agent that does not come across the file. */
  skills: (AgentSkill | undefined)[];
  /** The rows that share a name with this one, itself included. */
  copies: MatrixRow[];
  isDrifted: boolean;
  differences: Difference[];
}

export interface Matrix {
  columns: AgentColumn[];
  /** Those that differ come first, and the gravest difference before the others. */
  rows: MatrixRow[];
  others: PredictedAgent[];
}

/** Whether two skills have the same files. Undefined if that cannot be told. */
type AreSame = (left: string, right: string) => boolean | undefined;

export function agentMatrix(inventory: Inventory, others: PredictedAgent[], areSame: AreSame): Matrix {
  const rows = joinOnFiles(inventory, others);
  findCopies(rows, areSame);
  const givesNamesOnly = [false, ...others.map((agent) => Boolean(namesOnlyReason(agent.inventory.skills)))];
  if (others.length > 0) for (const row of rows) row.differences = differencesOf(row, givesNamesOnly);
  rows.sort(byRank(rankOf));
  return { columns: [CLAUDE_COLUMN, ...others.map(({ column }) => column)], rows, others };
}

const rankOf = ({ differences: [first] }: MatrixRow): number =>
  first ? DIFFERENCES.indexOf(first) : DIFFERENCES.length;

const byRank =
  (rank: (row: MatrixRow) => number) =>
  (left: MatrixRow, right: MatrixRow): number =>
    rank(left) - rank(right) || compareNames(left.name, right.name) || compareNames(left.file, right.file);

/** Sorts each row as when it was first seen, which `firstRanks` remembers, so that a change to a row does not move it. */
export function inFirstOrder({ rows }: Matrix, firstRanks: Map<string, number>): MatrixRow[] {
  for (const row of rows) if (!firstRanks.has(row.file)) firstRanks.set(row.file, rankOf(row));
  const firstRank = ({ file }: MatrixRow): number => firstRanks.get(file) ?? 0;
  return rows.every((row) => firstRank(row) === rankOf(row)) ? rows : [...rows].sort(byRank(firstRank));
}

function joinOnFiles(inventory: Inventory, others: PredictedAgent[]): MatrixRow[] {
  const rows = new Map<string, MatrixRow>();
  const rowOf = (file: string, name: string): MatrixRow => {
    let row = rows.get(file);
    if (!row) {
      const skills = [undefined, ...others.map((agent) => agent.skillAt(file))];
      row = { file, name, claude: undefined, skills, copies: [], isDrifted: false, differences: [] };
      row.copies.push(row);
      rows.set(file, row);
    }
    return row;
  };
  for (const skill of claudeSkills(inventory)) {
    if (skill.real === null || findReason(skill.copy.reasons, 'plugin-off')) continue;
    const row = rowOf(skill.real, skill.name);
    if (row.claude && AGENT_STATUSES.indexOf(row.claude.status) <= AGENT_STATUSES.indexOf(skill.status)) continue;
    row.claude = skill;
    row.name = skill.name;
    // Skillscope lists what lies in .agents/skills, but Claude Code never comes across it.
    row.skills[0] = findReason(skill.copy.reasons, 'other-agent') ? undefined : skill;
  }
  for (const agent of others) for (const { real, name } of agent.inventory.skills) if (real !== null) rowOf(real, name);
  return [...rows.values()];
}

/** Claude Code knows a skill by its folder and the others by its front matter, so either name makes a copy. */
function findCopies(rows: MatrixRow[], areSame: AreSame): void {
  const byName = new Map<string, MatrixRow[]>();
  for (const row of rows) {
    for (const name of new Set([row.name, ...row.skills.map((skill) => skill?.name)])) {
      if (name && !byName.get(name)?.push(row)) byName.set(name, [row]);
    }
  }
  for (const copies of byName.values()) {
    const [first, ...rest] = copies;
    // Copies that only Claude Code has are a conflict, and have their own screen.
    if (!first || rest.length === 0 || !copies.some(({ skills }) => skills.slice(1).some(Boolean))) continue;
    const isDrifted = rest.some(({ file }) => areSame(first.file, file) !== true);
    for (const row of copies) if (!row.isDrifted) Object.assign(row, { copies, isDrifted });
  }
}
