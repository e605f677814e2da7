import { type ChangeEntry, type Intent, type Note, visible } from '@skillscope/core/presentation';
import type { Writes } from '@skillscope/server/api';
import { type ReactElement, useEffect, useRef } from 'react';
import type { ApiError } from '../api/client.ts';
import { CloseButton } from '../ui/buttons.tsx';
import { OfferButton } from './offer-button.tsx';
import type { UndoOrRedo } from './use-changes.ts';

const DISMISS_AFTER_MS = 10_000;

export interface Notice {
  title: string;
  detail?: string;
  notes: Note[];
  isError?: boolean;
  /** What the notice's button does to the change. */
  button?: { action: UndoOrRedo; id: number };
}

export const successNotice = ({ id, summary, notes, reload }: Writes['changes']['reply']): Notice =>
  id === null
    ? { title: 'Nothing to change: the files already say so', notes }
    : { title: `Done: ${summary}`, detail: reload, notes, button: { action: 'undo', id } };

export const undoRedoNotice = ({ id, summary, reload, undone }: ChangeEntry): Notice => ({
  title: `${undone ? 'Undone' : 'Redone'}: ${summary}`,
  detail: reload,
  notes: [],
  button: { action: undone ? 'redo' : 'undo', id },
});

export function errorNotice(title: string, { code, message, confirmPath, notes }: ApiError, intent?: Intent): Notice {
  const offer = confirmPath &&
    intent && { label: 'Write there all the same', intent: { ...intent, confirmedPath: confirmPath } };
  return {
    title: code === 'partly-written' ? 'Only part of it was done' : title,
    isError: true,
    notes: notes ?? [{ text: message, ...(offer && { offer }) }],
  };
}

interface Props {
  notice: Notice;
  onOffer(intent: Intent): void;
  onUndoOrRedo(action: UndoOrRedo, id: number): void;
  onClose(notice: undefined): void;
}

export function NoticeCard({ notice, onOffer, onUndoOrRedo, onClose }: Props): ReactElement {
  const { title, detail, notes, isError, button } = notice;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A notice with notes stays until it is dismissed, so that they can be read.
    if (notice.notes.some(({ isOutcome }) => !isOutcome)) return;
    // A notice also stays while it is hovered or focused.
    const timer = setInterval(
      () => card.current?.matches(':hover, :focus-within') || onClose(undefined),
      DISMISS_AFTER_MS,
    );
    return () => clearInterval(timer);
  }, [notice, onClose]);

  return (
    <div ref={card} className={`popup pointer-events-auto w-[520px] space-y-2 p-3 ${isError ? 'border-bad' : ''}`}>
      <div className="flex items-center gap-2">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p className={`font-semibold ${isError ? 'text-bad' : ''}`}>{visible(title)}</p>
          {detail && <p className="text-soft text-xs">{detail}</p>}
        </div>
        {/* The key keeps the focus from passing from Undo to Redo, where a second Enter would reverse the first. */}
        {button && (
          <button
            key={button.action}
            type="button"
            className="button"
            onClick={() => onUndoOrRedo(button.action, button.id)}
          >
            {button.action === 'undo' ? 'Undo this' : 'Redo this'}
          </button>
        )}
        <CloseButton label="Dismiss" onClick={() => onClose(undefined)} />
      </div>
      {notes.map(({ text, offer }) => (
        <p key={text} className="wrap-anywhere border-t pt-2">
          {visible(text)} <OfferButton offer={offer} onPick={onOffer} />
        </p>
      ))}
    </div>
  );
}
