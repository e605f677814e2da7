import { defaultLayer, type Intent, plan, type State, type WritableLayer } from '@skillscope/core';
import type { Outcome } from '@skillscope/disk';
import { assertWritable, type Context } from '../context.ts';
import { operationLines } from '../output/operations.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';

interface WriteFlags {
  layer?: WritableLayer;
  dryRun?: boolean;
  throughLink?: string;
}

export const setState = (
  context: Context,
  state: State | 'inherit',
  names: string[],
  flags: WriteFlags,
): Promise<void> => write(context, { type: 'set-state', state, names, ...targetOf(context, flags) }, flags);

export const setPlugin = (
  context: Context,
  state: 'on' | 'off' | 'inherit',
  plugin: string,
  flags: WriteFlags,
): Promise<void> => write(context, { type: 'set-plugin', state, plugin, ...targetOf(context, flags) }, flags);

function targetOf(
  { workspace, request }: Context,
  { layer, throughLink }: WriteFlags,
): Pick<Intent, 'layer' | 'confirmedPath'> {
  return {
    layer: layer ?? defaultLayer(workspace.realProject(request.project), workspace.machine),
    confirmedPath: throughLink,
  };
}

async function write(context: Context, intent: Intent, { dryRun = false }: WriteFlags): Promise<void> {
  const { workspace, request, flags } = context;
  if (!dryRun) assertWritable(context);
  const outcome: Outcome = dryRun
    ? { ...plan(workspace.inventory(request), intent), id: null }
    : await workspace.change(request, intent);
  if (flags.json) return printJson({ ...outcome, dryRun });

  const { id, summary, operations, notes, reload } = outcome;
  const short = pathShortener({ machine: workspace.machine, project: workspace.realProject(request.project) });
  const title =
    operations.length === 0
      ? 'Nothing to change: that layer already says so.'
      : `${dryRun ? 'Dry run: ' : ''}${summary}.`;
  print([
    paint(title, 'bold'),
    ...operationLines(operations, short),
    ...notes.flatMap(({ text, offer }) => [
      paint(text, 'yellow'),
      ...(offer ? [`  ${paint(`${offer.label}: ${commandFor(offer.intent)}`)}`] : []),
    ]),
    ...(id === null ? [] : [paint(`${reload} To take it back: skillscope undo ${id}`, 'dim')]),
  ]);
}

function commandFor(intent: Intent): string {
  const quote = (word: string): string => (/^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const [command, subjects] = intent.type === 'set-state' ? ['set', intent.names] : ['plugin', [intent.plugin]];
  const separator = subjects.some((word) => word.startsWith('-')) ? ['--'] : [];
  return ['skillscope', command, '--layer', intent.layer, intent.state, ...separator, ...subjects.map(quote)].join(' ');
}
