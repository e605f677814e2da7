import {
  acceptedClashes,
  acceptedLast,
  CONFLICT_LABELS,
  type ConflictRow,
  choicesForConflict,
  conflictRows,
  conflictsHeadline,
  findConflicts,
  holderLabel,
} from '@skillscope/core';
import { plannerFor } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { makeChange } from '../make-change.ts';
import { offerLine, offersWithCommands, type TerminalOffer } from '../output/offers.ts';
import {
  paint,
  paintLabel,
  pathShortener,
  print,
  printJson,
  printProblems,
  type Shorten,
  table,
} from '../output/terminal.ts';

/** The ways to settle a conflict are worked out only when it is asked for by name. */
type Row = ConflictRow & { offers?: TerminalOffer[]; obstacles?: string[] };

export function conflicts(context: Context, name: string | undefined): void {
  const { workspace, request, flags } = context;
  const inventory = workspace.inventory(request);
  const { snapshot } = inventory;
  const isAccepted = acceptedClashes(workspace.files.open, workspace.dataDir);
  const asked = findConflicts(inventory).filter((conflict) => name === undefined || conflict.name === name);
  const rows = conflictRows(plannerFor(workspace, inventory), acceptedLast(asked, isAccepted), isAccepted).map(
    (row): Row => {
      if (name === undefined) return row;
      const { choices, obstacles } = choicesForConflict(inventory, row, row.isAccepted);
      return { ...row, offers: offersWithCommands(choices, context, inventory), obstacles };
    },
  );
  const accepted = rows.filter((row) => row.isAccepted).length;
  const headline =
    name === undefined
      ? conflictsHeadline(rows.length - accepted, accepted)
      : `The name ${name} is ${rows.length > 0 ? '' : 'not '}held more than once`;
  if (flags.json) {
    printJson({ headline, conflicts: rows, problems: snapshot.problems });
    return;
  }

  const short = pathShortener(snapshot);
  print([
    paint(`${headline}.`, 'bold'),
    ...rows.flatMap((row) => ['', ...conflictLines(row, short)]),
    ...(name === undefined && rows.length > 0
      ? ['', paint('For the ways to settle one: skillscope conflicts NAME', 'dim')]
      : []),
  ]);
  printProblems(snapshot);
}

function conflictLines(
  { name, kind, holders, isIdentical, isAccepted, offers = [], obstacles = [] }: Row,
  short: Shorten,
): string[] {
  const marks = `${isIdentical ? ', identical copies' : ''}${isAccepted ? ', accepted' : ''}`;
  const holderRows = holders.map((holder) => [
    holderLabel(holder),
    holder.role,
    holder.file === null ? 'built in' : short(holder.file),
  ]);
  const ways = [...offers.map(offerLine), ...obstacles.map((obstacle) => paint(obstacle, 'dim'))];
  return [
    `${paint(name, 'bold')}: ${paintLabel(CONFLICT_LABELS[kind])}${marks}`,
    ...table(holderRows).map((line) => `  ${line}`),
    ...(ways.length > 0 ? ['', ...ways] : []),
  ];
}

export const accept = (context: Context, name: string): Promise<void> =>
  makeChange(context, () => ({ type: 'accept', name, isAccepted: !context.flags.remove }));
