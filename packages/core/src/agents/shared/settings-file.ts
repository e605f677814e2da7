// Settings files hold secrets. A format keeps only the keys about skills, and a fault never quotes the file.
import { type ParseError, parse, stripComments } from 'jsonc-parser';
import { describeFault, type Entry, type Format } from '../../base/entry.ts';
import { isRecord, parseJson } from '../../base/json.ts';
import { decode, hasBom, isUtf16, lineAt } from '../../base/text.ts';
import type { Problem } from '../../model/problems.ts';

export type Parsed<Keys> =
  { keys: Keys; fault?: undefined } | { keys?: undefined; fault: { cause: string; line?: number } };

export const settingsFormat = <Keys>(
  parseText: (text: string, hasBom: boolean) => Parsed<Keys>,
): Format<Parsed<Keys>> => ({
  maxBytes: 4 * 1_048_576,
  parse: (bytes) =>
    isUtf16(bytes) ? { fault: { cause: 'it is saved as UTF-16, not UTF-8' } } : parseText(decode(bytes), hasBom(bytes)),
});

type Json = Record<string, unknown>;

/** What some agents take in a JSON file and others do not. */
type Liberty = 'comment' | 'trailing-comma' | 'byte-order-mark' | 'empty';

/** JSON, of which `pick` keeps the keys about skills. */
export const jsonSettings = <Keys>(
  pick: (all: Json) => Keys,
  { refuses }: { refuses: Liberty[] },
): Format<Parsed<Keys>> =>
  settingsFormat((text, isMarked) => {
    if (isMarked && refuses.includes('byte-order-mark'))
      return { fault: { cause: 'it starts with a byte order mark', line: 1 } };
    if (text.trim() === '' && refuses.includes('empty'))
      return { fault: { cause: 'it is empty, and needs at least {}' } };
    const { keys, fault } = parseJsonc(text, !refuses.includes('trailing-comma'), refuses.includes('comment'));
    return fault ? { fault } : { keys: pick(keys) };
  });

function parseJsonc(text: string, allowTrailingComma: boolean, disallowComments: boolean): Parsed<Json> {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma, disallowComments, allowEmptyContent: true }) ?? {};
  } catch {
    return { fault: { cause: 'it is nested too deeply' } };
  }
  if (errors[0]) {
    const line = lineAt(text, errors[0].offset);
    const strict = parseJson(disallowComments ? text : stripComments(text, ' ')).error;
    const isAllowed = allowTrailingComma && strict?.cause === 'a trailing comma';
    return { fault: strict && !isAllowed ? strict : { cause: 'it is not valid JSON', line } };
  }
  return isRecord(value) ? { keys: value } : { fault: { cause: 'it is not a JSON object' } };
}

/** Undefined if the file is missing, or if it cannot be read, which is added to `problems`. */
export function readSettings<Keys>(file: Entry, format: Format<Parsed<Keys>>, problems: Problem[]): Keys | undefined {
  const { value, fault } = file.read(format);
  if (value?.fault) {
    const { cause, line } = value.fault;
    const message = `These settings cannot be read: ${cause}.`;
    problems.push({ severity: 'error', file: file.path, message, ...(line !== undefined && { line }) });
  } else if (fault && fault.code !== 'missing') {
    const message = `Cannot be read: ${describeFault(fault)}. Skills are shown as if it set nothing.`;
    problems.push({ severity: 'error', file: file.path, message, isUnreadable: true });
  }
  return value?.keys;
}

/** The first settings file that was read and is not valid. */
export const firstInvalid = (problems: Problem[]): Problem | undefined =>
  problems.find(({ severity, isUnreadable }) => severity === 'error' && !isUnreadable);
