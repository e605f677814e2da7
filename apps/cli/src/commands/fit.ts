import {
  CUT_LABELS,
  type Cut,
  count,
  describeKept,
  describeListingEffect,
  describeRaise,
  groupBy,
  type Intent,
  LAYER_LABELS,
  STATE_LABELS,
} from '@skillscope/core';
import { applyIntent, fitProposal, previewIntent } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { closingLines } from '../output/operations.ts';
import { type Cell, paint, print, printJson, printProblems, quiet, table } from '../output/terminal.ts';
import { mayWrite, refuseIfReadOnly, targetOf } from '../write-flags.ts';

export async function fit(context: Context): Promise<void> {
  const { workspace, request, flags } = context;
  const applies = flags.apply && !flags.dryRun;
  if (applies) refuseIfReadOnly(flags);
  await workspace.useIndex.update({ stores: mayWrite(flags) });
  const inventory = workspace.inventory(request);
  const target = targetOf(context);
  const proposal = fitProposal(workspace, inventory, target.layer);
  const { headline, cuts, raise, raiseInstead } = proposal;

  const hasWork = cuts.length > 0 || raise !== null;
  const intent: Intent = {
    type: 'fit',
    cuts: cuts.map(({ name, state }) => ({ name, state })),
    fraction: raise?.fraction ?? null,
    ...target,
  };
  const preview = hasWork ? previewIntent(workspace, request, intent, inventory) : undefined;
  const outcome =
    applies && preview ? await applyIntent(workspace, request, intent, { previewed: preview.fingerprint }) : undefined;
  if (flags.json)
    return printJson({ id: outcome?.id ?? null, layer: target.layer, ...proposal, listing: preview?.listing ?? null });

  const rowOf = ({ name, state, kind, saves }: Cut): Cell[] => [
    `  ${name}`,
    STATE_LABELS[state].long,
    `−${count(saves)}`,
    quiet(CUT_LABELS[kind]),
  ];
  const rowsByPack = (): Cell[][] =>
    [...groupBy(cuts, ({ pack }) => pack)].flatMap(([pack, own]) => [
      [pack, '', `−${count(own.reduce((sum, { saves }) => sum + saves, 0))}`],
      ...own.map(rowOf),
    ]);
  const rows = flags.packs ? rowsByPack() : cuts.map(rowOf);
  const remarks = [
    raise && `Raise ${describeRaise(raise)}.`,
    describeKept(proposal),
    preview && `Afterwards: ${describeListingEffect(preview.listing)}.`,
    raiseInstead && !outcome && `To cut nothing instead, raise ${describeRaise(raiseInstead)}.`,
  ].flatMap((line) => line || []);
  const howToApply = `Nothing was written. ${flags.dryRun ? 'Use --apply without --dry-run' : 'Add --apply'} to save this for "${LAYER_LABELS[target.layer]}".`;
  print([
    paint(`${headline}.`, 'bold'),
    ...(rows.length > 0 ? ['', ...table(rows), ''] : []),
    ...remarks.map((line) => paint(line)),
    ...(outcome ? closingLines(outcome, flags) : []),
    ...(hasWork && !outcome ? ['', paint(howToApply, 'dim')] : []),
  ]);
  printProblems(inventory.snapshot);
}
