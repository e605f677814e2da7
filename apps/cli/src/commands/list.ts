import {
  count,
  estimateTokens,
  groupByName,
  queryGroups,
  readPacks,
  SCOPE_LABELS,
  skillsHeadline,
  statusLabel,
} from '@skillscope/core';
import { type Context, otherAgentIn } from '../context.ts';
import { type Cell, paint, pathShortener, print, printJson, printProblems, quiet, table } from '../output/terminal.ts';

export async function list(context: Context, words: string[]): Promise<void> {
  const { workspace, request, flags } = context;
  const search = words.join(' ');
  const agent = otherAgentIn(flags);
  if (agent) return (await import('./one-agent.ts')).listOfAgent(context, agent, search);

  const inventory = workspace.inventory(request);
  const { snapshot, listing } = inventory;
  const findGroups = () =>
    queryGroups(
      groupByName(inventory),
      { search },
      { home: snapshot.machine.home, readPacks: () => readPacks(workspace.files.open, inventory) },
    );
  if (flags.json) {
    printJson({
      project: snapshot.project,
      skills: search ? findGroups().flat() : inventory.skills,
      problems: snapshot.problems,
    });
    return;
  }

  const short = pathShortener(snapshot);
  const rows = findGroups().flatMap((group) =>
    group.map((skill, index): Cell[] => [
      index === 0 ? skill.name : `  ↳ ${skill.name}`,
      SCOPE_LABELS[skill.scope],
      statusLabel(skill),
      index === 0 ? skill.state : '',
      skill.columns ? count(estimateTokens(skill.columns, listing.budget)) : '',
      index === 0 ? String(skill.uses ?? '?') : '',
      quiet(skill.file === null ? '' : short(skill.file)),
    ]),
  );
  if (rows.length === 0) print([paint(`No skill matches "${search}".`)]);
  else {
    const header = ['Name', 'Scope', 'Claude sees', 'State', '~Tokens', 'Uses', 'File'].map(quiet);
    print([
      paint(`${skillsHeadline(inventory)}.`, 'bold'),
      '',
      ...table([header, ...rows], { rightAligned: [4, 5], lastIsOptional: true }),
      '',
      paint('For the files and reasons: skillscope why NAME', 'dim'),
    ]);
  }
  printProblems(snapshot);
}
