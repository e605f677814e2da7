// `list`, `listing` and `why` for an agent other than Claude Code.
import {
  type AgentCell,
  type AgentId,
  agentHeadline,
  agentListingHeadline,
  agentRow,
  agentStatusLabel,
  agentTitle,
  compareNames,
  namesOnlyReason,
  notReadOf,
  type PredictedAgent,
  Refusal,
  rowsCalled,
  searchFor,
} from '@skillscope/core';
import { matrixOf, otherAgents } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { explanationLines, section } from '../output/explanations.ts';
import { shellWord } from '../output/shell-word.ts';
import {
  paint,
  pathShortener,
  print,
  printJson,
  printProblems,
  quiet,
  type Shorten,
  table,
} from '../output/terminal.ts';

interface Answer {
  json: object;
  lines(short: Shorten): string[];
}

function answerFor(
  { workspace, request, flags }: Context,
  id: AgentId,
  answer: (agent: PredictedAgent) => Answer,
): void {
  const agent = otherAgents(workspace, request).find(({ column }) => column.id === id);
  if (!agent) throw new Refusal(`There is no agent called ${id}.`);
  const { isFound, isMeasured, label } = agent.column;
  const place = { machine: workspace.machine, project: workspace.realProject(request.project) };
  const { json, lines } = answer(agent);
  const { problems } = agent.inventory;
  if (flags.json) {
    printJson({ agent: id, found: isFound, measured: isMeasured, project: place.project, ...json, problems });
    return;
  }
  const absence = isFound ? [] : [paint(`${label} is not found on this machine. This is what it would get.`, 'dim')];
  print([...lines(pathShortener(place)), ...absence, paint(notReadOf([id]), 'dim')]);
  printProblems({ ...place, problems });
}

function titleLines(headline: string, { inventory }: PredictedAgent): string[] {
  const note = namesOnlyReason(inventory.skills);
  return [paint(`${headline}.`, 'bold'), ...(note ? [paint([note.cause, note.next].join(' '))] : []), ''];
}

export const listOfAgent = (context: Context, id: AgentId, search: string): void =>
  answerFor(context, id, (agent) => {
    const fits = searchFor(search);
    const shortFile = pathShortener({ machine: context.workspace.machine, project: null });
    const skills = agent.inventory.skills.filter(({ name, description, file }) =>
      fits([name, description, file && shortFile(file)]),
    );
    function lines(short: Shorten): string[] {
      if (skills.length === 0 && search) return [paint(`No skill matches "${search}".`)];
      const rows = skills
        .toSorted((left, right) => Number(!left.file) - Number(!right.file) || compareNames(left.name, right.name))
        .map((skill) => [skill.name, skill.scope, agentStatusLabel(skill), quiet(skill.file ? short(skill.file) : '')]);
      const header = ['Name', 'Scope', 'Its model sees', 'File'].map(quiet);
      return [
        ...titleLines(agentHeadline(agent), agent),
        ...(rows.length > 0 ? [...table([header, ...rows], { lastIsOptional: true }), ''] : []),
        paint(`For the files and reasons: skillscope why NAME --agent ${id}`, 'dim'),
      ];
    }
    return { json: { skills }, lines };
  });

export const listingOfAgent = (context: Context, id: AgentId): void =>
  answerFor(context, id, (agent) => {
    const { listing, budget } = agent.inventory;
    const lines = (): string[] => [
      ...titleLines(agentListingHeadline(agent), agent),
      ...listing.flatMap(({ text }) => text.split('\n').map((line) => paint(line))),
    ];
    return { json: { budget, entries: listing }, lines };
  });

export const whyOfAgent = (context: Context, id: AgentId, name: string): void =>
  answerFor(context, id, (agent) => {
    const { skills, searched } = agent.inventory;
    const matrix = matrixOf(context.workspace.inventory(context.request), [agent]);
    const copies: (AgentCell & { real: string | null })[] = [
      ...rowsCalled(matrix, name).flatMap((row) =>
        agentRow(matrix, row)
          .cells.filter((cell) => cell.agent === id)
          .map((cell) => ({ ...cell, real: row.file })),
      ),
      ...skills
        .filter((skill) => skill.file === null && skill.name === name)
        .map((skill) => ({
          ...skill,
          agent: id,
          label: agentStatusLabel(skill),
          canShare: false,
        })),
    ];
    const title = agentTitle(agent.column);
    const lines = (short: Shorten): string[] =>
      copies.length > 0
        ? [paint(`What ${title} gets of ${name}`, 'bold'), ...copies.flatMap((copy) => copyLines(copy, short))]
        : [
            paint(`${title} finds no skill called ${name}.`, 'bold'),
            ...section(
              'Looked in',
              searched.map((folder) => paint(short(folder))),
            ),
          ];
    return { json: { name, copies, lookedIn: searched }, lines };
  });

function copyLines(copy: AgentCell & { real: string | null }, short: Shorten): string[] {
  const { agent, name, label, description, reasons, canShare } = copy;
  const file = copy.file ?? copy.real;
  const explanations = reasons.map((reason) => ({ tone: label.tone, ...reason }));
  return section(`${file === null ? 'Bundled' : short(file)}: ${label.text}`, [
    ...(description === null ? [] : [paint(`Its model gets: ${name}${description && `: ${description}`}`)]),
    ...explanationLines(explanations, short, file),
    ...(canShare && file ? [paint(`  skillscope share ${shellWord(file)} --agent ${agent}`, 'dim')] : []),
  ]);
}
