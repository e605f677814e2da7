// How `add`, `update`, `remove` and `sync` deal with marketplace plugins: show, ask, and have `claude` do it.
import { describePluginChange, type PluginDifferences, type PluginRequest, Refusal } from '@skillscope/core';
import { changePlugins, previewPlugins, refuseToStartClaude } from '@skillscope/disk';
import { EXIT_INTERRUPTED, fetching, isAgreed, withProgress } from './change-packs.ts';
import type { Context } from './context.ts';
import { noteLines, withCommands } from './output/offers.ts';
import { packPreviewJson, packPreviewLines, section } from './output/pack-preview.ts';
import { paint, pathShortener, print, printJson, type Shorten } from './output/terminal.ts';
import { itemJson, itemLines } from './output/trust-items.ts';
import { diffLine, fileLines } from './output/update-report.ts';
import { refuseIfReadOnly } from './write-flags.ts';

export async function changePlugin(context: Context, wanted: PluginRequest): Promise<void> {
  const json = await showAndChange(context, wanted, true);
  if (context.flags.json) printJson(json);
}

/** The second part of a command that changes skills first, whose JSON must be printed even if this part fails. */
export function thenPlugins(context: Context, wanted: PluginRequest): (() => Promise<object>) | null {
  function failureJson(error: unknown): object {
    if (!context.flags.json || !(error instanceof Refusal)) throw error;
    process.exitCode = 1;
    return { error: { kind: 'refusal', code: error.code, message: error.message } };
  }
  return wanted.plugins.length > 0 ? () => showAndChange(context, wanted, false).catch(failureJson) : null;
}

/** Prints as it goes, except with `--json`, whose content it returns. `isAlone`: the command does nothing else. */
async function showAndChange(context: Context, wanted: PluginRequest, isAlone: boolean): Promise<object> {
  const { workspace, request, flags } = context;
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  const preview = await (wanted.action === 'remove'
    ? previewPlugins(workspace, request, wanted)
    : fetching(context, (options) => previewPlugins(workspace, request, wanted, options)));
  const { summary, plugins, skipped, commands, marketplaces, differences, undo } = preview;
  const failures = skipped.map(({ key, because }) => `Cannot ${wanted.action} ${key}. ${because}`);
  if (isAlone && failures[0]) throw new Refusal(failures[0]);
  if (failures.length > 0) process.exitCode = 1;

  const show = (lines: string[]): void => (flags.json ? undefined : print(lines));
  const short = pathShortener({ machine: workspace.machine, project: workspace.realProject(request.project) });
  const notes = withCommands(preview.notes, context);
  const hasWork = commands.length > 0;
  const idle = isAlone ? 'Nothing to change' : 'No plugin to change';
  show([
    ...(isAlone ? [] : ['']),
    paint(`${hasWork ? `${dryRun ? 'Dry run: ' : ''}${summary}` : idle}.`, 'bold'),
    ...plugins.map((plugin) => paint(`  ${describePluginChange(plugin)}`)),
    ...failures.map((line) => paint(`  ${line}`, 'yellow')),
    ...(differences ? differenceLines(differences, short) : []),
    ...packPreviewLines(preview, notes, short, differences !== null),
    ...section(
      'Claude Code will be run as',
      commands.map((line) => paint(line)),
    ),
    ...(hasWork ? ['', paint(undo)] : []),
  ]);
  const json = {
    ...packPreviewJson(preview),
    differences: differences && { ...differences, newRights: differences.newRights.map(itemJson) },
    notes,
    dryRun,
  };
  const mode = flags.demo ? 'demo' : 'normal';
  if (hasWork && !dryRun) refuseToStartClaude(mode);
  const sources = marketplaces.map(({ source }) => source).join(' and ');
  if (!hasWork || !(await isAgreed(flags, paint(sources ? `Trust ${sources}, and go ahead?` : 'Go ahead?'))))
    return { id: null, ...json, afterwards: [] };

  const outcome = await withProgress(async (options) => {
    try {
      return await changePlugins(workspace, request, wanted, { ...options, previewed: preview.fingerprint, mode });
    } catch (error) {
      if (!options.signal.aborted) throw error;
      const message = error instanceof Refusal ? error.message : 'Stopped. Nothing was changed.';
      console.error(paint(`\nskillscope: ${message}`));
      return process.exit(EXIT_INTERRUPTED);
    }
  });
  show([
    '',
    paint(`Done. ${outcome.reload}`),
    ...outcome.notes.flatMap(({ text }) => noteLines({ text })),
    paint(outcome.undo, 'dim'),
  ]);
  return { id: outcome.id, ...json, afterwards: outcome.notes };
}

const differenceLines = ({ descriptions, newRights, files }: PluginDifferences, short: Shorten): string[] => [
  ...section(
    'New rights to run things',
    newRights.flatMap((item) => itemLines(item, short)),
  ),
  ...section(
    'Changed descriptions',
    descriptions.flatMap(({ name, before, after }) => [
      paint(name, 'bold'),
      ...(before === null ? [] : [`  ${diffLine(`-${before}`)}`]),
      ...(after === null ? [] : [`  ${diffLine(`+${after}`)}`]),
    ]),
  ),
  ...section('Diff', files.flatMap(fileLines)),
];
