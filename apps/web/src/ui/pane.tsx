import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

/** The column to the right of a screen. */
export function Pane({
  label,
  onClose,
  children,
}: {
  label: string;
  onClose?(): void;
  children: ReactNode;
}): ReactElement {
  return (
    <aside
      aria-label={label}
      className="relative w-[clamp(340px,31vw,520px)] shrink-0 space-y-5 overflow-y-auto border-l bg-pane p-5"
    >
      {onClose && (
        <button
          type="button"
          aria-label={`Close ${label}`}
          className="absolute top-4 right-3 rounded p-1.5 text-soft hover:text-ink"
          onClick={onClose}
        >
          <X size={16} />
        </button>
      )}
      {children}
    </aside>
  );
}
