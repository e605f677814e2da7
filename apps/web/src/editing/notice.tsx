import { type Intent, type Note, visible } from '@skillscope/core/presentation';
import type { Writes } from '@skillscope/server/api';
import { X } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import type { ApiError } from '../api/client.ts';

const SHOWN_MS = 10_000;

export interface Notice {
  title: string;
  detail?: string;
  notes: Note[];
  isError?: boolean;
  undoId?: number;
}

export const noticeOfChange = ({ id, summary, notes, reload }: Writes['changes']['reply']): Notice =>
  id === null
    ? { title: 'Nothing to change: the files already say so', notes }
    : { title: summary, detail: reload, notes, undoId: id };

export function noticeOfRefusal(title: string, { message, confirmPath, notes }: ApiError, intent?: Intent): Notice {
  const offer = confirmPath &&
    intent && { label: 'Write there all the same', intent: { ...intent, confirmedPath: confirmPath } };
  return { title, isError: true, notes: notes ?? [{ text: message, ...(offer && { offer }) }] };
}

interface Props {
  notice: Notice;
  onOffer(intent: Intent): void;
  onUndo(id: number): void;
  onClose(notice: undefined): void;
}

export function NoticeCard({ notice, onOffer, onUndo, onClose }: Props): ReactElement {
  const { title, detail, notes, isError, undoId } = notice;
  useEffect(() => {
    // One that has something to say stays until it is read.
    if (notice.notes.length > 0) return;
    const timer = setTimeout(() => onClose(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice, onClose]);

  return (
    <div className={`popup pointer-events-auto w-[440px] space-y-2 p-3 ${isError ? 'border-bad' : ''}`}>
      <div className="flex items-start gap-2">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p className={`font-semibold ${isError ? 'text-bad' : ''}`}>{visible(title)}</p>
          {detail && <p className="text-soft text-xs">{detail}</p>}
        </div>
        {undoId !== undefined && (
          <button type="button" className="button" onClick={() => onUndo(undoId)}>
            Undo this
          </button>
        )}
        <button
          type="button"
          aria-label="Dismiss"
          className="rounded p-1 text-soft hover:text-ink"
          onClick={() => onClose(undefined)}
        >
          <X size={16} />
        </button>
      </div>
      {notes.map(({ text, offer }) => (
        <p key={text} className="wrap-anywhere border-t pt-2">
          {visible(text)}{' '}
          {offer && (
            <button type="button" className="link font-medium" onClick={() => onOffer(offer.intent)}>
              {visible(offer.label)}
            </button>
          )}
        </p>
      ))}
    </div>
  );
}
