/// <reference path="./js-yaml.d.ts" />
import matter from 'gray-matter';
import { CORE_SCHEMA, load, Type, types } from 'js-yaml';
import { isRecord } from '../files/json.ts';

export type Fields = Record<string, unknown>;

const MAX_DEPTH = 50;
const MAX_VALUES = 100_000;

const QUOTED_VALUE = /^[\w-]+:[ \t]+("(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*')/gm;

const anyTag = (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true }));
const schema = CORE_SCHEMA.extend({ implicit: [types.merge], explicit: anyTag });

/** YAML 1.2 core scalars, any tag allowed, and of duplicate keys the last. Throws on a fault. */
export function parseYaml(text: string): unknown {
  refuseUnindentedQuote(text);
  const value = load(text, { schema, json: true, maxDepth: MAX_DEPTH });
  if (text.includes('*')) refuseRunawayAliases(value);
  return value;
}

/** YAML wants each further line of a quoted value indented, and js-yaml alone lets that pass. */
function refuseUnindentedQuote(text: string): void {
  for (const [, quoted = ''] of text.matchAll(QUOTED_VALUE)) {
    if (/\n[^ \r\n]/.test(quoted)) throw new Error('a quoted value goes on in a line that is not indented');
  }
}

/** Aliases let a few lines stand for billions of values, or for a value that holds itself. */
function refuseRunawayAliases(root: unknown): void {
  let count = 0;
  const visit = (value: unknown, depth: number): void => {
    count += typeof value === 'string' ? 1 + value.length / 20 : 1;
    if (count > MAX_VALUES || depth > MAX_DEPTH) throw new Error('its aliases expand past the limit');
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) visit(inner, depth + 1);
  };
  visit(root, 0);
}

// gray-matter's own fences differ from Claude Code's, so it gets a block that is already cut out, with no
// language after the fence. The options also keep it from caching every input.
const options = { engines: { yaml: (text: string): object => parseYaml(text) as object } };

export function parseFields(block: string): Fields {
  const { data } = matter(`---\n${block}`, options);
  return isRecord(data) ? data : {};
}
