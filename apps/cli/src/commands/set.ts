import { defaultLayer, type IntentOf, LAYER_LABELS, type State, type WritableLayer } from '@skillscope/core';
import { absolutePath } from '@skillscope/disk';
import { assertWritable, type Context } from '../context.ts';
import { offerLines, withCommands } from '../output/offers.ts';
import { closingLines, operationLines } from '../output/operations.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';

type SettingsIntent = IntentOf<'set-state' | 'set-plugin'>;

export interface WriteFlags {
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

export function targetOf(
  { workspace, request }: Context,
  { layer, throughLink }: WriteFlags,
): Pick<SettingsIntent, 'layer' | 'confirmedPath'> {
  const { machine } = workspace;
  const home = workspace.realProject(machine.home) ?? machine.home;
  return {
    layer: layer ?? defaultLayer(workspace.realProject(request.project), { ...machine, home }),
    confirmedPath: throughLink && absolutePath(throughLink),
  };
}

async function write(context: Context, intent: SettingsIntent, { dryRun = false }: WriteFlags): Promise<void> {
  const { workspace, request, flags } = context;
  if (!dryRun) assertWritable(context);
  const outcome = dryRun ? workspace.rehearse(request, intent) : await workspace.change(request, intent);
  const { id, summary, operations, reload } = outcome;
  const notes = withCommands(outcome.notes, flags);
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
    ...notes.flatMap((note) => ['', paint(note.text, 'yellow'), ...offerLines(note).map((line) => paint(line))]),
    ...closingLines(outcome, flags),
  ]);
}
