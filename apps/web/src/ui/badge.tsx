import { type Label, type Tone, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';

export const TONE_CLASSES: Record<Tone, string> = {
  good: 'bg-good-wash text-good',
  info: 'bg-info-wash text-info',
  warn: 'bg-warn-wash text-warn',
  bad: 'bg-bad-wash text-bad',
  quiet: 'bg-quiet-wash text-soft',
};

export function Badge({ text, tone, struck = false }: Label & { struck?: boolean }): ReactElement {
  return (
    <span
      className={`inline-block max-w-full truncate rounded-md px-1.5 py-0.5 align-middle font-medium font-sans text-xs ${TONE_CLASSES[tone]} ${struck ? 'line-through' : ''}`}
    >
      {visibleLine(text)}
    </span>
  );
}
