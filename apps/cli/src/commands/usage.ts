import { activitiesOf, costsHeadline, costsOf, count, estimateTokens, readPacks, SCOPE_LABELS } from '@skillscope/core';
import type { Context } from '../context.ts';
import { paint, print, printJson, printProblems, quiet, table } from '../output/terminal.ts';
import { mayWrite } from '../write-flags.ts';

export async function usage({ workspace, request, flags }: Context): Promise<void> {
  await workspace.useIndex.update({ stores: mayWrite(flags) });
  const inventory = workspace.inventory(request);
  const activities = activitiesOf(inventory, workspace.useIndex.uses(), Date.now());
  const headline = costsHeadline(inventory, activities);
  const of = flags.packs ? readPacks(workspace.files.open, inventory) : flags.plugins ? 'plugins' : 'skills';
  const costs = costsOf(inventory, activities, of).map((cost) => ({
    ...cost,
    tokens: estimateTokens(cost.columns, inventory.listing.budget),
  }));
  if (flags.json) return printJson({ headline, costs, problems: inventory.snapshot.problems });

  const header = [
    ...(flags.packs ? ['Pack'] : [flags.plugins ? 'Plugin' : 'Name', 'Scope']),
    '~Tokens',
    'Uses',
    'Chosen',
    'Typed',
  ].map(quiet);
  const rows = costs.map(({ name, scope, tokens, uses, chosen, typed }) => [
    name,
    ...(flags.packs ? [] : [SCOPE_LABELS[scope]]),
    count(tokens),
    ...(uses === null ? [quiet('unknown')] : [uses, chosen, typed].map((total) => count(total))),
  ]);
  const nothing = flags.plugins ? 'No plugin has an entry in the listing.' : 'The listing is empty.';
  const legend = 'The worst bargains come first. Chosen (by Claude) and Typed count only what the transcripts hold.';
  print([
    paint(`${headline}.`, 'bold'),
    '',
    ...(rows.length > 0
      ? [
          ...table([header, ...rows], { rightAligned: flags.packs ? [1, 2, 3, 4] : [2, 3, 4, 5] }),
          '',
          paint(legend, 'dim'),
        ]
      : [nothing]),
  ]);
  printProblems(inventory.snapshot);
}
