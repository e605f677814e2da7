import { truncate } from './format.ts';
import { isRecord } from './json.ts';

export type Path = (string | number)[];

export interface Fault {
  path: Path;
  /** Plain English. Never quotes the value, which may be a secret. */
  expected: string;
}

export interface Expectation {
  expected: string;
  /** Checks the value itself, but not its children. */
  accepts(value: unknown): boolean;
  /** Checks the children of an accepted value. */
  inspect?(value: unknown, path: Path): Fault[];
}

const MAX_KEY_SHOWN = 200;

export type Fields = Record<string, Expectation>;

export function check(expectation: Expectation, value: unknown, path: Path): Fault[] {
  if (!expectation.accepts(value)) return [{ path, expected: expectation.expected }];
  return expectation.inspect?.(value, path) ?? [];
}

export function describeFirst([fault]: Fault[]): string | undefined {
  const keys = fault?.path.map(String).map((key) => truncate(key, MAX_KEY_SHOWN));
  return fault && `${keys?.join('.') || 'the whole'} must be ${fault.expected}`;
}

export const rule = (expected: string, accepts: Expectation['accepts']): Expectation => ({ expected, accepts });

export const matching = (expected: string, pattern: RegExp): Expectation =>
  rule(expected, (value) => typeof value === 'string' && pattern.test(value));

const numeric = (expected: string, test: (value: number) => boolean) =>
  rule(expected, (value) => typeof value === 'number' && test(value));

export const anything = rule('anything', () => true);
export const text = rule('text', (value) => typeof value === 'string');
export const nonEmptyText = rule('text that is not empty', (value) => typeof value === 'string' && value !== '');
export const url = rule('a URL', (value) => typeof value === 'string' && URL.canParse(value));
export const flag = rule('true or false', (value) => typeof value === 'boolean');
export const object = rule('an object', isRecord);
export const list = rule('a list', Array.isArray);
export const number = numeric('a number', () => true);
export const positive = numeric('a number above 0', (value) => value > 0);
export const rate = numeric('a number from 0 to 1', (value) => value >= 0 && value <= 1);
export const fraction = numeric('a number above 0 and at most 1', (value) => value > 0 && value <= 1);
export const integer = numeric('a whole number', Number.isSafeInteger);

export const whole = (min: number, max = Infinity) =>
  numeric(
    max === Infinity ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`,
    (value) => Number.isSafeInteger(value) && value >= min && value <= max,
  );

export const oneOf = (...choices: string[]) =>
  rule(`${choices.length > 1 ? 'one of ' : ''}"${choices.join('", "')}"`, (value) => choices.includes(value as string));

/** The first alternative that accepts the value also checks its children. */
export const anyOf = (...alternatives: Expectation[]): Expectation => ({
  expected: alternatives.map(({ expected }) => expected).join(', or '),
  accepts: (value) => alternatives.some(({ accepts }) => accepts(value)),
  inspect: (value, path) => alternatives.find(({ accepts }) => accepts(value))?.inspect?.(value, path) ?? [],
});

/** Gives the faults of every part. */
export const allOf = (first: Expectation, ...others: Expectation[]): Expectation => ({
  ...first,
  inspect: (value, path) => [first, ...others].flatMap((part) => check(part, value, path)),
});

/** Also accepts null, but does not suggest null in the error message. */
export const orNull = (inner: Expectation): Expectation => ({
  ...anyOf(
    rule('null', (value) => value === null),
    inner,
  ),
  expected: inner.expected,
});

/** Stops at the first invalid item, because one makes the whole list invalid and the list may be huge. */
export const arrayOf = (item: Expectation, expected = 'a list'): Expectation => ({
  ...rule(expected, Array.isArray),
  inspect(items: unknown[], path) {
    for (const [index, value] of items.entries()) {
      const faults = check(item, value, [...path, index]);
      if (faults.length > 0) return faults;
    }
    return [];
  },
});

export const texts = arrayOf(text, 'a list of text');

export const mapOf = (item: Expectation): Expectation => ({
  ...object,
  inspect: (record: Record<string, unknown>, path) =>
    Object.keys(record).flatMap((key) => (key === '__proto__' ? [] : check(item, record[key], [...path, key]))),
});

/** Checks the listed keys of an object and allows any other keys. */
export const shape = (optional: Fields, required: Fields = {}): Expectation => ({
  ...object,
  inspect: (record: Record<string, unknown>, path) =>
    [...Object.entries(required), ...Object.entries(optional).filter(([key]) => record[key] !== undefined)].flatMap(
      ([key, field]) => check(field, record[key], [...path, key]),
    ),
});

/** Checks an object against `fields`, and any other value against `otherwise`. */
export const ifObject = (fields: Fields, otherwise = anything): Expectation => ({
  ...anyOf(shape(fields), otherwise),
  expected: otherwise.expected,
});

/** An object whose `tag` key picks its shape. */
export const tagged = (tag: string, variants: Fields): Expectation => ({
  ...object,
  inspect: (record: Record<string, unknown>, path) => {
    const variant = Object.entries(variants).find(([name]) => name === record[tag])?.[1];
    return check(variant ?? shape({}, { [tag]: oneOf(...Object.keys(variants)) }), record, path);
  },
});

/** Gives the same expectation to every key in a whitespace-separated list. */
export const each = (field: Expectation, keys: string): Fields =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, field]));
