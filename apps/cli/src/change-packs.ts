// How `add`, `update`, `remove` and `sync` fetch, show what they would do, ask, and do it.
import { type Intent, type Inventory, type Progress, Refusal } from '@skillscope/core';
import { applyIntent, type PackPreview, previewPacks } from '@skillscope/disk';
import type { Context, Flags } from './context.ts';
import { withCommands } from './output/offers.ts';
import { closingLines } from './output/operations.ts';
import { packPreviewJson, packPreviewLines } from './output/pack-preview.ts';
import { paint, pathShortener, print, printJson } from './output/terminal.ts';
import { confirmedPathOf, refuseIfReadOnly } from './write-flags.ts';

const EXIT_INTERRUPTED = 130;

export const mayAsk = ({ yes, json, dryRun }: Flags): boolean =>
  !yes && !json && !dryRun && Boolean(process.stdin.isTTY && process.stdout.isTTY);

function exitInterrupted(): never {
  console.error('skillscope: Stopped. Nothing was changed.');
  process.exit(EXIT_INTERRUPTED);
}

/** Waits for the answer to a prompt, which Ctrl+C rejects. */
export const answerTo = <T>(prompt: Promise<T>): Promise<T> =>
  prompt.catch((error) => {
    if (error?.name === 'ExitPromptError') exitInterrupted();
    throw error;
  });

/** Whether to go ahead: by `--yes`, or by the answer in a terminal. Anything else is a failure for a script. */
export async function isAgreed(flags: Flags, message = 'Go ahead?'): Promise<boolean> {
  if (flags.dryRun || flags.yes) return !flags.dryRun;
  if (mayAsk(flags)) {
    const { default: confirm } = await import('@inquirer/confirm');
    if (await answerTo(confirm({ message, default: false }))) return true;
  }
  console.error(`skillscope: Nothing was changed.${mayAsk(flags) ? '' : ' To go ahead, add --yes.'}`);
  process.exitCode = 1;
  return false;
}

/** Runs a fetch with its progress in a terminal. Ctrl+C lets it clear up first. */
export async function fetching<T>(
  { flags }: Context,
  work: (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<T>,
): Promise<T> {
  if (flags.readOnly) throw new Refusal('With --read-only, Skillscope fetches nothing, since that writes its cache.');
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  const show = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`));
  const onProgress = ({ step, fraction }: Progress): void =>
    show(
      paint(
        `${step}${fraction === null ? '' : ` ${Math.round(fraction * 100)}%`}`.slice(0, process.stderr.columns - 1),
        'dim',
      ),
    );
  process.once('SIGINT', interrupt);
  try {
    return await work({ signal: stop.signal, onProgress });
  } finally {
    process.off('SIGINT', interrupt);
    show('');
    if (stop.signal.aborted) exitInterrupted();
  }
}

interface Extras {
  /** Lets a user at a terminal alter the intent after the first preview. Undefined keeps it. */
  choose?(preview: PackPreview): Promise<Intent | undefined>;
  /** What the command shows beyond the shared preview. */
  lines?(preview: PackPreview): string[];
  json?(preview: PackPreview): object;
  /** `lines` has the files and the rights that change, so the shared preview leaves those out. */
  showsOwnDiff?: boolean;
}

/** Returns the preview that was shown last. */
export async function changePacks(
  context: Context,
  asked: Intent,
  { choose, lines, json, showsOwnDiff }: Extras = {},
): Promise<PackPreview> {
  const { workspace, request, flags } = context;
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  let inventory = workspace.inventory(request);
  const short = pathShortener(inventory.snapshot);
  const show = (wanted: Intent) => {
    const intent = { ...wanted, confirmedPath: confirmedPathOf(flags) };
    const { preview, change } = previewPacks(workspace, request, intent, inventory);
    const notes = withCommands(preview.notes, context, inventory);
    const title =
      change.operations.length === 0 ? 'Nothing to change' : `${dryRun ? 'Dry run: ' : ''}${preview.summary}`;
    if (!flags.json)
      print([
        paint(`${title}.`, 'bold'),
        ...(lines?.(preview) ?? []),
        ...packPreviewLines(preview, notes, short, showsOwnDiff),
      ]);
    return { intent, preview, change, notes };
  };
  const first = show(asked);
  const chosen = mayAsk(flags) ? await choose?.(first.preview) : undefined;
  const { intent, preview, change, notes } = chosen ? show(chosen) : first;

  const current = (isStale: boolean): Inventory => (inventory = isStale ? workspace.inventory(request) : inventory);
  const { id } =
    change.operations.length > 0 && (await isAgreed(flags))
      ? await applyIntent(workspace, request, intent, { previewed: preview.fingerprint, planned: change, current })
      : { id: null };
  if (flags.json) printJson({ id, ...packPreviewJson(preview), ...json?.(preview), notes, dryRun });
  else if (id !== null) print(closingLines({ id, reload: `Done. ${preview.reload}` }, flags));
  return preview;
}
