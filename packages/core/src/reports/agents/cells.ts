import { isLoaded } from '../../agents/shared/skills.ts';
import type { Label } from '../../base/format.ts';
import type { AgentId } from '../../model/agent-ids.ts';
import type { AgentReason, AgentSkill, AgentStatus } from '../../model/other-agent.ts';
import { explain } from '../explain.ts';
import { statusLabel } from '../labels.ts';
import type { ClaudeSkill } from './claude-skills.ts';
import { copyLoadedBy, type Difference, isClaudeOnly } from './differences.ts';
import type { Matrix, MatrixRow } from './matrix.ts';
import type { AgentColumn } from './predicted-agent.ts';
import { agentStatusLabel } from './statuses.ts';

/** What one agent's model gets of one file, and why. */
export interface AgentCell extends Pick<AgentSkill, 'description' | 'race' | 'reasons'> {
  agent: AgentId;
  /** `absent`: the file is in no folder that the agent reads. */
  status: AgentStatus | 'absent';
  label: Label;
  /** The name that the agent knows it by, and the path by which it gets there. Both are null if it is absent. */
  name: string | null;
  file: string | null;
  /** Whether sharing is the next step. It is not if the agent has another copy. */
  canShare: boolean;
}

export interface AgentRow {
  /** The real file, which identifies the row. */
  file: string;
  name: string;
  scope: AgentSkill['scope'];
  /** Its id on the Skills screen, if it is there. */
  skillId: string | null;
  /** One for each column. */
  cells: AgentCell[];
  /** The gravest first. It is empty if the agents agree. */
  differences: Difference[];
  /** How many files have this name, itself included, and whether their contents differ. */
  copies: number;
  isDrifted: boolean;
}

export const agentRow = ({ columns }: Matrix, row: MatrixRow): AgentRow => ({
  file: row.file,
  name: row.name,
  scope: (row.skills.find(Boolean) ?? row.claude)?.scope ?? 'personal',
  skillId: row.claude?.copy.id ?? null,
  cells: columns.map((column, index) => cellOf(row, column, index)),
  differences: row.differences,
  copies: row.copies.length,
  isDrifted: row.isDrifted,
});

function cellOf(row: MatrixRow, column: AgentColumn, index: number): AgentCell {
  const skill = row.skills[index];
  if (!skill) return absentCell(row, column, copyLoadedBy(row, index));
  const { status, name, file, description, race } = skill;
  const said =
    skill === row.claude ? inClaudesWords(row.claude) : { label: agentStatusLabel(skill), reasons: skill.reasons };
  return { agent: column.id, status, name, file, description, race, canShare: false, ...said };
}

const inClaudesWords = ({ copy }: ClaudeSkill): Pick<AgentCell, 'label' | 'reasons'> => ({
  label: statusLabel(copy),
  reasons: copy.reasons.map((reason) => {
    const { tone: _, file, ...words } = explain(reason);
    return { code: reason.code, ...words, ...(file && { file }) };
  }),
});

function absentCell(row: MatrixRow, { id, label }: AgentColumn, other: MatrixRow | undefined): AgentCell {
  const reason = whyAbsent(row, label, other);
  return {
    agent: id,
    status: 'absent',
    label: { text: other ? 'Other copy' : 'Not there', tone: other && row.isDrifted ? 'warn' : 'quiet' },
    name: null,
    file: null,
    description: null,
    race: false,
    reasons: [reason],
    canShare: reason.code === 'not-shared',
  };
}

function whyAbsent(row: MatrixRow, agent: string, other: MatrixRow | undefined): AgentReason {
  if (other) {
    const cause = `${agent} loads another copy, ${row.isDrifted ? 'which may differ' : 'with the same files'}.`;
    return { code: 'other-copy', cause, next: 'Keep one copy and link the rest to it.', file: other.file };
  }
  if (row.claude?.copy.kind === 'command')
    return {
      code: 'command',
      cause: `It is one of Claude Code's commands, and ${agent} does not read it.`,
      next: 'Make it a skill, then share that.',
    };
  if (isClaudeOnly(row))
    return {
      code: 'claude-only',
      cause: `It was installed for Claude Code, in a place that ${agent} does not read.`,
      next: 'Copy it to your own skills, then share the copy.',
    };
  if (!row.file.endsWith('/SKILL.md') && !row.skills.some((skill) => skill && isLoaded(skill)))
    return {
      code: 'not-a-skill',
      cause: `${agent} does not come across this file, which is not a SKILL.md in a folder of its own.`,
      next: 'Mend that first, then share it.',
    };
  return { code: 'not-shared', cause: `${agent} does not look where this file is.`, next: `Share it with ${agent}.` };
}
