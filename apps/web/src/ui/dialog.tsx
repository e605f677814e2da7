import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 z-20 bg-veil" />
        <Base.Popup className="popup fixed top-14 left-1/2 z-20 max-h-[calc(100dvh-7rem)] w-[600px] -translate-x-1/2 space-y-4 overflow-y-auto bg-pane p-5">
          <Base.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Base.Title>
          {children}
          <Base.Close aria-label="Close" className="absolute top-4 right-3 rounded p-1.5 text-soft hover:text-ink">
            <X size={16} />
          </Base.Close>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
