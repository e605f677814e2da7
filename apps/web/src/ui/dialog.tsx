import { Dialog as Base } from '@base-ui/react/dialog';
import type { ReactElement, ReactNode } from 'react';
import { CloseButton } from './buttons.tsx';
import { IsInDialog } from './menu.tsx';

export function Dialog({
  title,
  holdsWork = false,
  onClose,
  children,
}: {
  title: string;
  /** It is wider, and a click outside does not close it, since what it shows took time to get. */
  holdsWork?: boolean;
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  return (
    <Base.Root open disablePointerDismissal={holdsWork} onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 z-20 bg-veil" />
        <Base.Popup
          className={`popup flex *:shrink-0 fixed top-14 left-1/2 z-20 max-h-[calc(100dvh-7rem)] -translate-x-1/2 flex-col gap-4 overflow-y-auto bg-pane p-5 ${holdsWork ? 'w-[min(760px,100vw-2rem)] scroll-pb-24' : 'w-[600px] scroll-pb-16'}`}
        >
          <Base.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Base.Title>
          <IsInDialog value>{children}</IsInDialog>
          <CloseButton label="Close" className="absolute top-4.5 right-3" onClick={onClose} />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
