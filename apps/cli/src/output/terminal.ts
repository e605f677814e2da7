import { styleText } from 'node:util';
import {
  columnsOf,
  type Label,
  type Problem,
  type Snapshot,
  shortPath,
  type Tone,
  visibleLine,
} from '@skillscope/core';

type Style = Parameters<typeof styleText>[0];

const TONES: Record<Tone, Style> = { good: 'green', info: 'cyan', warn: 'yellow', bad: 'red', quiet: 'dim' };

const GAP = '  ';

const usesColour = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR && process.stdout.hasColors();

/** Also escapes CI commands: a runner interprets `::` at the start of a line, and `##[` anywhere in it. */
const sanitize = (text: string): string =>
  visibleLine(text)
    .replace(/^(\s*)::/, '$1\\u{3a}:')
    .replaceAll('##[', '## [');

const styled = (safe: string, style?: Style): string => (style && usesColour() ? styleText(style, safe) : safe);

/** Sanitizes and styles text. All text from files goes through this or `table`, so it cannot control the terminal. */
export const paint = (text: string, style?: Style): string => styled(sanitize(text), style);

export const paintLabel = ({ text, tone }: Label): string => paint(text, TONES[tone]);

export type Cell = string | Label;

interface Layout {
  /** The maximum padded width of a column. A wider cell shifts the rest of its own row to the right. */
  maxWidth?: number;
  rightAligned?: number[];
  /** Leave the last column out where a terminal is too narrow for it. A pipe gets everything. */
  lastIsOptional?: boolean;
}

interface Measured {
  painted: string;
  width: number;
}

function measure(cell: Cell): Measured {
  const safe = sanitize(typeof cell === 'string' ? cell : cell.text);
  return { painted: typeof cell === 'string' ? safe : styled(safe, TONES[cell.tone]), width: columnsOf(safe) };
}

/** Lines with each column as wide as its widest cell. */
export function table(rows: Cell[][], { maxWidth = 44, rightAligned = [], lastIsOptional }: Layout = {}): string[] {
  const measured = rows.map((row) => row.map(measure));
  const widest: number[] = [];
  for (const row of measured) {
    for (const [column, { width }] of row.entries()) widest[column] = Math.max(widest[column] ?? 0, width);
  }
  const pad = ({ painted, width }: Measured, column: number): string => {
    const blanks = ' '.repeat(Math.max(0, Math.min(maxWidth, widest[column] ?? 0) - width));
    return rightAligned.includes(column) ? blanks + painted : painted + blanks;
  };
  const fullWidth = widest.reduce((sum, width) => sum + width + GAP.length, -GAP.length);
  const shown = lastIsOptional && fullWidth > (process.stdout.columns || Infinity) ? -1 : undefined;
  return measured.map((row) => row.slice(0, shown).map(pad).join(GAP).trimEnd());
}

export const quiet = (text: string): Label => ({ text, tone: 'quiet' });

export function print(lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Also escapes the characters that `JSON.stringify` keeps but some terminals and CI runners interpret. */
export function printJson(value: unknown, indent = 0): void {
  const json = JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${json.replaceAll('##[', '##\\u005b')}\n`);
}

export type Shorten = (path: string, line?: number) => string;

export const pathShortener =
  ({ machine: { home }, project }: Pick<Snapshot, 'machine' | 'project'>): Shorten =>
  (path, line) =>
    shortPath(path, { home, project }) + (line ? `:${line}` : '');

/** Prints problems to standard error, so that they are visible even when the output is piped. */
export function printProblems(snapshot: Pick<Snapshot, 'machine' | 'project' | 'problems'>): void {
  const short = pathShortener(snapshot);
  const describe = ({ severity, file, line, message }: Problem): string =>
    `${severity === 'error' ? 'problem' : 'note'}: ${short(file, line)}: ${message}`;
  for (const problem of snapshot.problems) console.error(paint(describe(problem)));
}

/** The Swedish locale formats dates in ISO order and, unlike `toISOString`, uses the local time zone. */
export const localMinute = (time: string): string => new Date(time).toLocaleString('sv').slice(0, 16);
