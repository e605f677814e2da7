import type { Explanation } from '@skillscope/core';
import { paint, paintLabel, type Shorten } from './terminal.ts';

export const section = (title: string, lines: string[]): string[] => [
  '',
  paint(title, 'bold'),
  ...lines.map((line) => `  ${line}`),
];

export function explanationLines(explanations: Explanation[], short: Shorten, ownFile: string | null = null): string[] {
  return explanations.flatMap(({ tone, cause, next, file, line }) => {
    const where = file ?? (line ? ownFile : null);
    return [
      `${paintLabel({ text: '•', tone })} ${paint(cause)}`,
      ...(where ? [`  ${paint(short(where, line), 'dim')}`] : []),
      ...(next ? [`  Next: ${paint(next)}`] : []),
    ];
  });
}
