import { count, describeConversation } from '@skillscope/core';
import { verifyListing } from '@skillscope/disk';
import type { Context } from '../context.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';

const MAX_SHOWN = 20;

export async function verifyCommand({ workspace, request, flags }: Context): Promise<void> {
  await workspace.readTranscripts(request, 'full');
  const inventory = workspace.inventory(request);
  const verification = verifyListing(workspace, request, inventory);
  if (flags.json) return printJson(verification);

  const short = pathShortener(inventory.snapshot);
  const causeLines = verification.causes.flatMap(({ code, text, files }) => {
    const differences = verification.differences.filter(({ cause }) => cause === code);
    return [
      '',
      paint(text, code === 'unknown' ? 'red' : 'yellow'),
      ...files.slice(0, MAX_SHOWN).map((file) => `  ${paint(short(file), 'dim')}`),
      ...differences
        .slice(0, MAX_SHOWN)
        .flatMap(({ name, sent, predicted }) => [
          `  sent  ${paint(sent ?? `(no entry for ${name})`, 'red')}`,
          `  now   ${paint(predicted ?? `(no entry for ${name})`, 'green')}`,
        ]),
      ...(differences.length > MAX_SHOWN
        ? [`  and ${count(differences.length - MAX_SHOWN)} more, which --json lists`]
        : []),
    ];
  });
  print([
    paint(`${verification.headline}.`, 'bold'),
    paint(describeConversation(verification, Date.now())),
    ...causeLines,
  ]);
}
