import {
  describeListingEffect,
  describeRuns,
  type Intent,
  type Inventory,
  type Preview,
  plural,
} from '@skillscope/core';
import { applyIntent, previewIntent } from '@skillscope/disk';
import type { Context } from './context.ts';
import { noteLines, withCommands } from './output/offers.ts';
import { closingLines, operationLines } from './output/operations.ts';
import { paint, pathShortener, print, printJson, type Shorten } from './output/terminal.ts';
import { confirmedPathOf, refuseIfReadOnly } from './write-flags.ts';

/** Previews an intent, makes the change unless this is a dry run, and prints both. */
export async function makeChange(
  context: Context,
  intentFor: (inventory: Inventory) => Intent | Promise<Intent>,
): Promise<void> {
  const { workspace, request, flags } = context;
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  const inventory = workspace.inventory(request);
  const intent = { ...(await intentFor(inventory)), confirmedPath: confirmedPathOf(flags) };
  const { fingerprint, ...preview } = previewIntent(workspace, request, intent, inventory);
  const notes = withCommands(preview.notes, context, inventory);
  const { id } = dryRun ? { id: null } : await applyIntent(workspace, request, intent, { previewed: fingerprint });
  if (flags.json) return printJson({ id, ...preview, notes, dryRun });

  const short = pathShortener(inventory.snapshot);
  const warnings = [...warningsOf(preview, short).map((line) => paint(line, 'yellow')), ...notes.flatMap(noteLines)];
  const isForOthers = intent.type === 'set-agent-state' || intent.type === 'share';
  const title = !dryRun && id === null ? 'Nothing to change' : `${dryRun ? 'Dry run: ' : ''}${preview.summary}`;
  print([
    paint(`${title}.`, 'bold'),
    ...operationLines(preview.operations, short),
    ...(preview.names.length > 0 || (preview.operations.length > 0 && !isForOthers) ? effectLines(preview, short) : []),
    ...(warnings.length > 0 ? ['', ...warnings] : []),
    ...closingLines({ id, reload: preview.reload }, flags),
  ]);
}

const effectLines = ({ names, listing }: Preview, short: Shorten): string[] => [
  '',
  paint('Afterwards', 'bold'),
  ...names.map(({ name, after }) => paint(`  /${name} ${describeRuns(after, short)}`)),
  paint(`  Listing: ${describeListingEffect(listing)}`),
];

export const warningsOf = ({ elsewhere, ties }: Preview, short: Shorten): string[] => [
  ...elsewhere.map(
    ({ name, after, projects }) =>
      `In ${plural(projects.length, 'other project')}, /${name} then ${describeRuns(after, short)}.`,
  ),
  ...ties.flatMap(({ text, files }) => [text, ...files.map((file) => `  ${short(file)}`)]),
];
