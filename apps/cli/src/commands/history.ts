import type { OperationView } from '@skillscope/core';
import { assertWritable, type Context } from '../context.ts';
import { operationLines } from '../output/operations.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';

export async function undo(
  context: Context,
  id: number | undefined,
  { dryRun = false }: { dryRun?: boolean },
): Promise<void> {
  const { workspace, request, flags } = context;
  if (!dryRun) assertWritable(context);
  const entry = await workspace.undo(request.project, id, dryRun);
  if (flags.json) return printJson({ ...entry, dryRun });

  const reversed = entry.operations.map((operation): OperationView => {
    if (operation.type === 'set-keys')
      return { ...operation, edits: operation.edits.map(({ key, from, to }) => ({ key, from: to, to: from })) };
    if (operation.type === 'move') return { ...operation, from: operation.to, to: operation.from, relinks: [] };
    const file = 'file' in operation ? operation.file : operation.to;
    return {
      type: operation.type === 'edit' ? 'edit' : operation.type === 'remove' ? 'create' : 'remove',
      file,
      lines: [],
    };
  });
  print([
    paint(`${dryRun ? 'Dry run, would undo' : 'Undone'}: ${entry.summary}.`, 'bold'),
    ...operationLines(reversed, pathShortener({ machine: workspace.machine, project: entry.project })),
    ...(dryRun ? [] : [paint(entry.reload, 'dim')]),
  ]);
}

export function history({ workspace, request, flags }: Context, { all }: { all?: boolean }): void {
  const project = workspace.realProject(request.project);
  const changes = [...workspace.writer.entries()].filter((entry) => all || entry.project === project);
  if (flags.json) printJson({ changes });
  else if (changes.length === 0)
    print([`No change has been made${all ? '' : ' from here. See every project with --all'}.`]);
  else {
    const short = pathShortener({ machine: workspace.machine, project });
    print(
      changes.flatMap(({ id, time, summary, undone, operations, project: from }) => [
        `${paint(String(id), 'bold')}  ${paint(new Date(time).toLocaleString('sv').slice(0, 16), 'dim')}  ${paint(summary)}${undone ? ' (undone)' : ''}`,
        ...(from === project ? [] : [paint(`  made ${from ? `from ${short(from)}` : 'outside a project'}`, 'dim')]),
        ...operationLines(operations, short),
      ]),
    );
  }
}
