import { visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';

const LINE_CLASSES: Record<string, string> = { '+': 'bg-good-wash text-good', '-': 'bg-bad-wash text-bad' };

/** Lines that start with `+` or `-` are coloured. */
export function DiffLines({ lines }: { lines: string[] }): ReactElement {
  return (
    <div className="whitespace-pre-wrap font-mono text-soft text-xs empty:hidden">
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
        <div key={index} className={LINE_CLASSES[line[0] ?? '']}>
          {visibleLine(line)}
        </div>
      ))}
    </div>
  );
}
