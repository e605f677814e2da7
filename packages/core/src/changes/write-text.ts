import { MAX_COMMAND_BYTES } from '../agents/claude-code/version.ts';
import { cannotRead, type Entry, type Format } from '../base/entry.ts';
import { Refusal } from '../base/refusal.ts';
import { spliceBetween } from '../base/splices.ts';
import { decodeExactly } from '../base/text.ts';
import type { WriteText } from '../model/change.ts';

export const EXACT_TEXT: Format<string | undefined> = { maxBytes: 2 * MAX_COMMAND_BYTES, parse: decodeExactly };

export function exactText(entry: Entry): string {
  const { value, fault } = entry.read(EXACT_TEXT);
  if (fault) throw new Refusal(cannotRead(entry.path, fault));
  if (value === undefined)
    throw new Refusal(`${entry.path} is not UTF-8, so an edit would alter other bytes. Save it as UTF-8 first.`);
  return value;
}

/** Returns the file's exact text, including any byte order mark, or null if the file is missing. */
export const storedText = (file: Entry): string | null => (file.type === 'missing' ? null : exactText(file));

/** A null `before` creates the file, and a null `after` removes it. */
export function writeText(file: string, before: string | null, after: string | null): WriteText[] {
  if (before === after) return [];
  const splices = [spliceBetween(before ?? '', after ?? '')];
  return [{ type: 'write-text', file, before, splices, removes: after === null }];
}
