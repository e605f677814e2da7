import { type Finding, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useEditing } from '../editing/editing.tsx';

export function FindingActions({
  finding,
  isDismissed = false,
}: {
  finding: Finding;
  isDismissed?: boolean;
}): ReactElement {
  const { ask, send, isReadOnly } = useEditing();
  const { rule, file, subject, fix } = finding;
  return (
    <span className="flex shrink-0 flex-wrap items-center gap-3">
      {fix && (
        <button
          type="button"
          className="button"
          onClick={() => ask({ about: 'intent', title: visibleLine(fix.label), intent: fix.intent })}
        >
          <span className="max-w-64 truncate">{visibleLine(fix.label)}…</span>
        </button>
      )}
      <button
        type="button"
        className="link h-6 text-soft"
        disabled={isReadOnly}
        onClick={() => send({ type: 'dismiss', rule, file, subject, isDismissed: !isDismissed })}
      >
        {isDismissed ? 'Bring back' : 'Dismiss'}
      </button>
    </span>
  );
}
