import { isLoaded } from '../../agents/shared/skills.ts';
import { escapeRegExp, shortPath } from '../../base/format.ts';
import type { AgentId } from '../../model/agent-ids.ts';
import type { AgentReason } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { agentsHeadline, describeDifferences } from './differences.ts';
import type { Matrix, MatrixRow } from './matrix.ts';
import type { AgentColumn } from './predicted-agent.ts';
import { namesOnlyReason, notReadOf } from './statuses.ts';

export interface MatrixSummary {
  headline: string;
  /** The differences by kind, as a clause. It is empty if there are none. */
  breakdown: string;
  differing: number;
  /** `loaded` counts the rows that the agent loads. */
  columns: (AgentColumn & { loaded: number })[];
  /** What holds for all of an agent's skills, and so is no difference on any row. */
  notes: (AgentReason & { agent: AgentId })[];
  problems: (Problem & { agent: AgentId })[];
  /** Null if only Claude Code is shown. */
  notRead: string | null;
}

export const matrixSummary = ({ columns, rows, others }: Matrix): MatrixSummary => ({
  headline: agentsHeadline(rows, columns.length),
  breakdown: describeDifferences(rows),
  differing: rows.filter(({ differences }) => differences.length > 0).length,
  columns: columns.map((column, index) => ({
    ...column,
    loaded: rows.filter(({ skills }) => skills[index] && isLoaded(skills[index])).length,
  })),
  notes: others.flatMap(({ column, inventory }) => {
    const reason = namesOnlyReason(inventory.skills);
    return reason ? { agent: column.id, ...reason } : [];
  }),
  problems: others.flatMap(({ column, inventory }) =>
    inventory.problems.map((problem) => ({ agent: column.id, ...problem })),
  ),
  notRead: others.length > 0 ? notReadOf(others.map(({ column }) => column.id)) : null,
});

/** Returns a test of whether every word of the search occurs in one of some texts. */
export function searchFor(search: string): (texts: (string | null | undefined)[]) => boolean {
  const words = search
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => new RegExp(escapeRegExp(word), 'i'));
  return (texts) => words.every((word) => texts.some((text) => word.test(text ?? '')));
}

export function searchRows(rows: MatrixRow[], search: string, home: string): MatrixRow[] {
  if (search.trim() === '') return rows;
  const fits = searchFor(search);
  return rows.filter(({ name, file, claude, skills }) =>
    fits([
      name,
      shortPath(file, { home, project: null }),
      claude?.copy.description,
      ...skills.flatMap((skill) => [skill?.name, skill?.description]),
    ]),
  );
}
