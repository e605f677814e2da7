import { type ChangeEntry, inverseOf } from '@skillscope/core';
import { redoChange, undoChange, writerOf } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { operationLines } from '../output/operations.ts';
import { localMinute, paint, pathShortener, print, printJson } from '../output/terminal.ts';
import { refuseIfReadOnly } from '../write-flags.ts';

export const undo = (context: Context, id: number | undefined): Promise<void> => undoOrRedo('undo', context, id);
export const redo = (context: Context, id: number | undefined): Promise<void> => undoOrRedo('redo', context, id);

async function undoOrRedo(
  action: 'undo' | 'redo',
  { workspace, request, flags }: Context,
  id: number | undefined,
): Promise<void> {
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  const entry = await (action === 'undo' ? undoChange : redoChange)(workspace, request.project, id, dryRun);
  if (flags.json) return printJson({ ...entry, dryRun });

  const short = pathShortener({ machine: workspace.machine, project: entry.project });
  const done = action === 'undo' ? 'Undone' : 'Redone';
  print([
    paint(`${dryRun ? `Dry run, would ${action}` : done}: ${entry.summary}.`, 'bold'),
    ...operationLines(action === 'undo' ? entry.operations.map(inverseOf) : entry.operations, short),
    ...(dryRun ? [] : [paint(entry.reload, 'dim')]),
  ]);
}

export function history({ workspace, request, flags }: Context): void {
  const here = workspace.realProject(request.project);
  const changes = [...writerOf(workspace).entries()].filter(({ project }) => flags.all || project === here);
  const short = pathShortener({ machine: workspace.machine, project: here });
  const linesOf = ({ id, time, summary, undone, operations, project }: ChangeEntry): string[] => {
    const origin = project ? `from ${short(project)}` : 'outside a project';
    return [
      `${paint(String(id), 'bold')}  ${paint(localMinute(time), 'dim')}  ${paint(summary)}${undone ? ' (undone)' : ''}`,
      ...(project === here ? [] : [paint(`  made ${origin}`, 'dim')]),
      ...operationLines(operations, short),
    ];
  };
  if (flags.json) printJson({ changes });
  else if (changes.length > 0) print(changes.flatMap(linesOf));
  else print([`No change has been made${flags.all ? '' : ' from here. See every project with --all'}.`]);
}
