// How `add`, `update`, `remove` and `sync` fetch, show what they would do, ask, and do it.
import { type Intent, type Inventory, type Progress, Refusal } from '@skillscope/core';
import { applyIntent, type PackPreview, previewPacks } from '@skillscope/disk';
import type { Context, Flags } from './context.ts';
import { withCommands } from './output/offers.ts';
import { closingLines } from './output/operations.ts';
import { packPreviewJson, packPreviewLines } from './output/pack-preview.ts';
import { paint, pathShortener, print, printJson } from './output/terminal.ts';
import { confirmedPathOf, refuseIfReadOnly } from './write-flags.ts';

export const EXIT_INTERRUPTED = 130;

const mayAsk = ({ yes, json, dryRun }: Flags): boolean =>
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

type SlowWork<T> = (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<T>;

/** Runs a fetch with its progress in a terminal. Ctrl+C lets it clear up first. */
export async function fetching<T>({ flags }: Context, work: SlowWork<T>): Promise<T> {
  if (flags.readOnly) throw new Refusal('With --read-only, Skillscope fetches nothing, since that writes its cache.');
  return withProgress(work, exitInterrupted);
}

export async function withProgress<T>(work: SlowWork<T>, whenInterrupted?: () => void): Promise<T> {
  const stop = new AbortController();
  const interrupt = (): void => (stop.signal.aborted ? process.exit(EXIT_INTERRUPTED) : stop.abort());
  const show = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`));
  const onProgress = ({ step, fraction }: Progress): void =>
    show(
      paint(
        `${step}${fraction === null ? '' : ` ${Math.round(fraction * 100)}%`}`.slice(0, process.stderr.columns - 1),
        'dim',
      ),
    );
  // With `once`, the lock library would find no other listener, and end the process at once.
  process.on('SIGINT', interrupt);
  try {
    return await work({ signal: stop.signal, onProgress });
  } finally {
    process.off('SIGINT', interrupt);
    show('');
    if (stop.signal.aborted) whenInterrupted?.();
  }
}

interface Extras {
  /** Lets a user at a terminal alter the intent after the first preview. Undefined keeps it. */
  choose?(preview: PackPreview): Promise<Intent | undefined>;
  /** What the command shows beyond the shared preview. */
  lines?(preview: PackPreview): string[];
  json?(preview: PackPreview): object;
  /** What the command goes on to do with plugins, as a change of its own. It returns its part of the JSON. */
  plugins?: (() => Promise<object>) | null;
  /** `lines` has the files and the rights that change, so the shared preview leaves those out. */
  showsOwnDiff?: boolean;
}

/** Returns the preview that was shown last. */
export async function changePacks(
  context: Context,
  asked: Intent,
  { choose, lines, json, showsOwnDiff, plugins }: Extras = {},
): Promise<PackPreview> {
  const { workspace, request, flags } = context;
  refuseIfReadOnly(flags);
  const { dryRun = false } = flags;
  let inventory = workspace.inventory(request);
  const short = pathShortener(inventory.snapshot);
  const idle = plugins ? 'Nothing to change outside plugins' : 'Nothing to change';
  const show = (wanted: Intent) => {
    const intent = { ...wanted, confirmedPath: confirmedPathOf(flags) };
    const { preview, change } = previewPacks(workspace, request, intent, inventory);
    const notes = withCommands(preview.notes, context, inventory);
    const title = change.operations.length === 0 ? idle : `${dryRun ? 'Dry run: ' : ''}${preview.summary}`;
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
  // While the user thinks, files that only the plan read can change, so then it is made again.
  const planned = flags.yes ? change : undefined;
  const { id } =
    change.operations.length > 0 && (await isAgreed(flags))
      ? await applyIntent(workspace, request, intent, { previewed: preview.fingerprint, planned, current })
      : { id: null };
  if (!flags.json && id !== null) print(closingLines({ id, reload: `Done. ${preview.reload}` }, flags));
  const ofPlugins = (await plugins?.()) ?? null;
  if (flags.json)
    printJson({
      id,
      ...packPreviewJson(preview),
      ...json?.(preview),
      ...(plugins !== undefined && { plugins: ofPlugins }),
      notes,
      dryRun,
    });
  return preview;
}
