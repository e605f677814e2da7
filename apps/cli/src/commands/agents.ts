import {
  type AgentSkill,
  agentRow,
  agentTitle,
  claudeSkills,
  DIFFERENCE_LABELS,
  type Inventory,
  isLoaded,
  matrixSummary,
  type PredictedAgent,
  searchRows,
  shownAgents,
} from '@skillscope/core';
import { matrixOf, otherAgents } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { type Cell, paint, pathShortener, print, printJson, printProblems, quiet, table } from '../output/terminal.ts';

export function agents({ workspace, request, flags }: Context, words: string[]): void {
  const inventory = workspace.inventory(request);
  const { snapshot } = inventory;
  const all = otherAgents(workspace, request);
  const shown = shownAgents(all, flags.agent);
  const others = flags.json ? all.filter((agent) => agent.column.isMeasured || shown.includes(agent)) : shown;
  const search = words.join(' ');
  if (flags.json) printJson(jsonOf(inventory, others, search));
  else print(matrixLines(inventory, others, search));
  const problems = [...snapshot.problems, ...shown.flatMap((agent) => agent.inventory.problems)];
  printProblems({ ...snapshot, problems });
}

function jsonOf(inventory: Inventory, others: PredictedAgent[], search: string): object {
  const rows = search
    ? searchRows(matrixOf(inventory, others).rows, search, inventory.snapshot.machine.home)
    : undefined;
  const files = rows && new Set<string | null>(rows.map(({ file }) => file));
  const loadedOf = (skills: AgentSkill[]): object[] =>
    skills
      .filter((skill) => isLoaded(skill) && (files?.has(skill.real) ?? true))
      .map(({ name, file, description, race }) => ({ name, file, description, race }));
  const atStart = claudeSkills(inventory).filter(({ copy }) => copy.status !== 'later' || copy.runsWhenTyped);
  return {
    agents: [
      { id: 'claude', loaded: loadedOf(atStart) },
      ...others.map(({ column: { id, isMeasured }, inventory: { skills } }) => ({
        id,
        ...(!isMeasured && { measured: false }),
        loaded: loadedOf(skills),
      })),
    ],
  };
}

function matrixLines(inventory: Inventory, others: PredictedAgent[], search: string): string[] {
  const matrix = matrixOf(inventory, others);
  const { headline, breakdown, notes, columns, notRead } = matrixSummary(matrix);
  const short = pathShortener(inventory.snapshot);
  const rows = searchRows(matrix.rows, search, inventory.snapshot.machine.home).map((found): Cell[] => {
    const { name, cells, differences, file } = agentRow(matrix, found);
    const difference = differences[0] ? DIFFERENCE_LABELS[differences[0]] : '';
    return [name, ...cells.map(({ label }) => label), ...(others.length > 0 ? [difference] : []), quiet(short(file))];
  });
  if (rows.length === 0 && search) return [paint(`No skill matches "${search}".`)];
  const header = ['Name', ...columns.map(agentTitle), ...(others.length > 0 ? ['Difference'] : []), 'File'];
  const hint =
    others.length > 0
      ? 'For the causes: skillscope why NAME --agent ID'
      : 'To see what others would get: skillscope agents --agent all';
  return [
    paint(`${headline}${breakdown ? ':' : '.'}`, 'bold') + (breakdown && paint(` ${breakdown}.`)),
    ...notes.map(({ cause, next }) => paint(next ? `${cause} ${next}` : cause)),
    ...(rows.length > 0 ? ['', ...table([header.map(quiet), ...rows], { lastIsOptional: true })] : []),
    '',
    ...(notRead ? [paint(notRead, 'dim')] : []),
    paint(hint, 'dim'),
  ];
}
