import { type ParseError, printParseErrorCode, visit } from 'jsonc-parser';
import type { Format } from './entry.ts';
import { decode, lineAt } from './text.ts';

type JsonResult = { value: unknown; error?: undefined } | { value?: undefined; error: { cause: string; line: number } };

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const textsIn = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string');

/** Parses strict JSON. Unlike the error from JSON.parse, ours never quotes the text, which may contain secrets. */
export function parseJson(text: string): JsonResult {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { error: firstFault(text) };
  }
}

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'a word without double quotes',
  InvalidEscapeCharacter: 'a backslash that is not doubled',
  CommaExpected: 'a missing comma',
};

function firstFault(text: string): { cause: string; line: number } {
  if (text.slice(0, 8).includes('\0')) return { cause: 'it is saved as UTF-16, not UTF-8', line: 1 };
  let first: ParseError | undefined;
  // No tree is built and nothing after the first fault is read, since the file may be very large.
  const onError = (error: ParseError['error'], offset: number, length: number): never => {
    first = { error, offset, length };
    throw first;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    if (!first) return { cause: 'it is nested too deeply', line: 1 };
  }
  if (!first) return { cause: 'a character that JSON does not allow', line: 1 };
  return causeOfJsonFault(text, first);
}

export function causeOfJsonFault(text: string, first: ParseError): { cause: string; line: number } {
  const before = text.slice(0, first.offset).trimEnd();
  const found = text[first.offset] ?? '';
  if (before.endsWith(',') && /[\]}]/.test(found))
    return { cause: 'a trailing comma', line: lineAt(text, before.length) };
  const line = lineAt(text, first.offset);
  if (found === '/' || found === '#') return { cause: 'a comment', line };
  if (/['“”‘’]/.test(found)) return { cause: 'quotes other than straight double quotes', line };
  if (found === '`') return { cause: 'a Markdown code fence', line };
  if (found === '\uFEFF') return { cause: 'a stray byte order mark', line };
  if (/[^\S \t\r\n]/.test(found)) return { cause: 'a blank that is not a plain space', line };
  const code = printParseErrorCode(first.error);
  return { cause: CAUSES[code] ?? code.replace(/\B[A-Z]/g, ' $&').toLowerCase(), line };
}

export const JSON_FILE: Format<JsonResult> = { maxBytes: 16 * 1_048_576, parse: (bytes) => parseJson(decode(bytes)) };
