import type { Planner, WriteText } from '../changes/change.ts';
import type { Open } from '../files/entry.ts';
import { parseJson, recordOf } from '../files/json.ts';
import { TEXT_FILE } from '../files/text.ts';
import { writeText } from './write-text.ts';

// A set of small facts in Skillscope's own folder, one line of JSON each, so that undo can take back any one.

export const lineOf = (fact: object): string => `${JSON.stringify({ format: 1, ...fact })}\n`;

export const storedLines = (open: Open, dataDir: string, file: string): string[] =>
  open(`${dataDir}/${file}`)
    .read(TEXT_FILE)
    .value?.split(/(?<=\n)/) ?? [];

export const readLines = (open: Open, dataDir: string, file: string): Record<string, unknown>[] =>
  storedLines(open, dataDir, file).map((line) => recordOf(parseJson(line).value));

export function withLine({ open, dataDir }: Planner, file: string, fact: object, isPresent: boolean): WriteText[] {
  const lines = storedLines(open, dataDir, file);
  if (lines.includes(lineOf(fact)) === isPresent) return [];
  const after = isPresent ? [...lines, lineOf(fact)] : lines.filter((line) => line !== lineOf(fact));
  return writeText(open(`${dataDir}/${file}`).real, lines.length > 0 ? lines.join('') : null, after.join('') || null);
}
