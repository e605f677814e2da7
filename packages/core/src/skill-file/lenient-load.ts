/// <reference path="./js-yaml.d.ts" />
import { CORE_SCHEMA, load, Type, types } from 'js-yaml';

export const MAX_DEPTH = 50;

export const anyTag = (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true }));
const schema = CORE_SCHEMA.extend({ implicit: [types.merge], explicit: anyTag });
const options = { schema, json: true, maxDepth: MAX_DEPTH };

// biome-ignore lint/suspicious/noControlCharactersInRegex: js-yaml refuses these, and Claude Code does not
const CONTROL = /[\x01-\x08\v\f\x0e-\x1f\x7f-\x9f\ufffe\uffff]/g;
const LEADING_COMMA = /(^ *|[:-][ \t]+),/gm;
const PRIVATE_PLANE = 0x100000;

/** `stackTraceLimit` is specific to V8, so the standard types lack it. */
const errors = Error as unknown as { stackTraceLimit: number };

const encodeAsPrivateUse = (character: string): string => String.fromCodePoint(PRIVATE_PLANE + character.charCodeAt(0));

/**
 * Parses with js-yaml, but also accepts control characters and values that start with a comma, by temporarily encoding
 * them as private-use characters.
 */
export function lenientLoad(text: string, check: (value: unknown) => void): unknown {
  const attempt = (source: string): unknown => {
    const value = withoutStackTraces(() => load(source, options));
    check(value);
    return value;
  };
  try {
    return attempt(text);
  } catch (error) {
    const encoded = text.replace(CONTROL, encodeAsPrivateUse).replace(LEADING_COMMA, `$1${encodeAsPrivateUse(',')}`);
    if (encoded === text) throw error;
    return decodePrivateUse(attempt(encoded));
  }
}

/** About one real file in six has a fault, and a stack trace for each would cost more than parsing it. */
export function withoutStackTraces<T>(parse: () => T): T {
  const { stackTraceLimit } = errors;
  errors.stackTraceLimit = 0;
  try {
    return parse();
  } finally {
    errors.stackTraceLimit = stackTraceLimit;
  }
}

function decodePrivateUse(value: unknown): unknown {
  if (typeof value === 'string')
    return value.replace(/[\u{100000}-\u{10ffff}]/gu, (character) =>
      String.fromCharCode((character.codePointAt(0) ?? 0) - PRIVATE_PLANE),
    );
  if (Array.isArray(value)) return value.map(decodePrivateUse);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [decodePrivateUse(key), decodePrivateUse(inner)]),
  );
}
