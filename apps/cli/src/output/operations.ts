import type { Operation } from '@skillscope/core';
import { paint } from './terminal.ts';

const MAX_EDITS_SHOWN = 20;

/** Each file of a change, with the keys that change in it. */
export function operationLines(operations: Operation[], short: (path: string) => string): string[] {
  const show = (value: unknown): string => JSON.stringify(value) ?? 'not set';
  return operations.flatMap(({ file, section, edits }) => [
    `  ${paint(short(file), 'dim')}`,
    ...edits
      .slice(0, MAX_EDITS_SHOWN)
      .map(({ key, from, to }) => `    ${paint(`${section}.${key}: ${show(from)} → ${show(to)}`)}`),
    ...(edits.length > MAX_EDITS_SHOWN ? [`    and ${edits.length - MAX_EDITS_SHOWN} more`] : []),
  ]);
}
