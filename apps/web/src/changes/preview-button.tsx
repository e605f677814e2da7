import { type Intent, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useChanges } from './use-changes.ts';

interface Props {
  label: string;
  /** The dialog's title, which defaults to the label. */
  title?: string;
  hint?: string;
  isPrimary?: boolean;
  intent: Intent;
  onOpen?: (() => void) | undefined;
}

/** Opens the preview of one intent. */
export function PreviewButton({ label, title = label, hint, isPrimary = false, intent, onOpen }: Props): ReactElement {
  const { openDialog } = useChanges();
  return (
    <button
      type="button"
      className={`button ${isPrimary ? 'primary' : ''}`}
      title={hint}
      onClick={() => {
        onOpen?.();
        openDialog({ kind: 'intent', title: visibleLine(title), intent });
      }}
    >
      <span className="max-w-64 truncate">{visibleLine(label)}…</span>
    </button>
  );
}
