// Adds and removes one item of a list in brackets, in JSON with comments or in TOML. Comments always stay.
import type { Splice } from './splices.ts';
import { lineEndOf } from './text.ts';

export type Span = readonly [start: number, end: number];

/** `span` takes in the brackets. */
export interface List {
  span: Span;
  items: Span[];
}

export const insertion = (offset: number, inserted: string): Splice => ({ offset, removed: '', inserted });

export const replacement = (text: string, [start, end]: Span, inserted: string): Splice => ({
  offset: start,
  removed: text.slice(start, end),
  inserted,
});

const lineStartAt = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf('\n') + 1;
const startsLine = (text: string, offset: number): boolean => !text.slice(lineStartAt(text, offset), offset).trim();

export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? '';

/** Between two items there is only white space, comments and a comma. */
function commaBetween(text: string, start: number, end: number): number | undefined {
  const comma = [...text.slice(start, end).matchAll(/(?:\/\/|#)[^\r\n]*|\/\*.*?\*\/|,/gs)].find(([it]) => it === ',');
  return comma && start + comma.index;
}

/** `indent` is one level, for the first item of a list that is open over several lines. */
export function appendItem(text: string, { span, items }: List, item: string, indent: string): Splice[] {
  const close = span[1] - 1;
  const afterComments = text.slice(0, close).trimEnd().length;
  const lineEnd = lineEndOf(text);
  const last = items.at(-1);
  if (!last) {
    const isOpen = text.slice(span[0], close).includes('\n');
    return [insertion(afterComments, isOpen ? lineEnd + indentAt(text, span[0]) + indent + item : item)];
  }
  if (!startsLine(text, last[0])) {
    const isTight = items.length > 1 ? text[last[0] - 1] === ',' : !/[:=,] /.test(text);
    return [insertion(last[1], `,${isTight ? '' : ' '}${item}`)];
  }
  const line = lineEnd + indentAt(text, last[0]) + item;
  return commaBetween(text, last[1], close) === undefined
    ? [insertion(last[1], ','), insertion(afterComments, line)]
    : [insertion(afterComments, `${line},`)];
}

export const insertItemBefore = (text: string, [start]: Span, item: string): Splice[] => [
  insertion(start, `${item},${startsLine(text, start) ? lineEndOf(text) + indentAt(text, start) : ' '}`),
];

export function removeItem(text: string, { span, items }: List, index: number): Splice[] {
  const [start, end] = items[index] as Span;
  const [previous, next] = [items[index - 1], items[index + 1]];
  const after = commaBetween(text, end, next?.[0] ?? span[1] - 1);
  if (after !== undefined && !text.slice(end, after).trim()) return [removal(text, [start, after + 1])];
  if (after !== undefined) return [removal(text, [start, end]), replacement(text, [after, after + 1], '')];
  const before = previous && commaBetween(text, previous[1], start);
  if (before === undefined) return [removal(text, [start, end])];
  return text.slice(before + 1, start).trim() || startsLine(text, start)
    ? [replacement(text, [before, before + 1], ''), removal(text, [start, end])]
    : [replacement(text, [before, end], '')];
}

/** Takes the line along if nothing else is on it, and else the blanks that follow. */
export function removal(text: string, [start, end]: Span): Splice {
  const [rest = '', lineEnd] = /^[ \t]*(?=(\r?\n|$)|[^ \t])/.exec(text.slice(end)) ?? [];
  if (lineEnd === undefined || !startsLine(text, start)) return replacement(text, [start, end + rest.length], '');
  const lineStart = lineStartAt(text, start);
  const from = lineStart === 0 ? start : lineStart - (text[lineStart - 2] === '\r' ? 2 : 1);
  return replacement(text, [from, end + rest.length], '');
}
