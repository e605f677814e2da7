import { type AgentId, type IntentOf, LAYER_LABELS, type State } from '@skillscope/core';
import { applyIntent, previewOperations } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { noteLines, withCommands } from '../output/offers.ts';
import { closingLines, operationLines } from '../output/operations.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';
import { refuseIfReadOnly, targetOf } from '../write-flags.ts';

export async function setState(
  context: Context,
  state: State | 'inherit',
  names: string[],
  { agent = 'claude' }: { agent?: AgentId },
): Promise<void> {
  if (agent !== 'claude') return (await import('./share.ts')).setAgentState(context, agent, state, names);
  const { pack } = context.flags;
  const what =
    pack === undefined ? ({ type: 'set-state', names } as const) : ({ type: 'set-pack-state', pack } as const);
  return write(context, { ...what, state, ...targetOf(context) });
}

export const setPlugin = (context: Context, state: 'on' | 'off' | 'inherit', plugin: string): Promise<void> =>
  write(context, { type: 'set-plugin', state, plugin, ...targetOf(context) });

async function write(context: Context, intent: IntentOf<'set-state' | 'set-pack-state' | 'set-plugin'>): Promise<void> {
  const { workspace, request, flags } = context;
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  const outcome = dryRun
    ? previewOperations(workspace, request, intent)
    : await applyIntent(workspace, request, intent);
  const { id, summary, operations, reload } = outcome;
  const notes = withCommands(outcome.notes, context);
  if (flags.json) return printJson({ id, summary, operations, notes, reload, dryRun });

  const short = pathShortener({ machine: workspace.machine, project: workspace.realProject(request.project) });
  const already = intent.state === 'inherit' ? 'does not set it' : 'already says so';
  const title =
    operations.length === 0
      ? `Nothing to change: "${LAYER_LABELS[intent.layer]}" ${already}.`
      : `${dryRun ? 'Dry run: ' : ''}${summary}.`;
  print([
    paint(title, 'bold'),
    ...operationLines(operations, short),
    ...notes.flatMap((note) => ['', ...noteLines(note)]),
    ...closingLines(outcome, flags),
  ]);
}
