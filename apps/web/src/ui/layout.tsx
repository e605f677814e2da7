import type { ComponentProps, ReactElement, ReactNode } from 'react';

interface Props {
  /** The one sentence that answers the screen's question. */
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

export function ScreenHeading({ title, lead, children }: Props): ReactElement {
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 px-5 pt-4 pb-3">
      <div className="min-w-0 flex-1 basis-80">
        <h1 className="wrap-anywhere py-0.5 font-semibold text-pretty text-xl tracking-tight">
          {title.replaceAll('≈ ', '≈\u00a0')}
        </h1>
        {lead && <p className="text-soft">{lead}</p>}
      </div>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section aria-label={title} className="space-y-1.5">
      <h3 className="font-semibold text-soft text-xs">{title}</h3>
      {children}
    </section>
  );
}

/** A part of the screen that scrolls by itself, so the keyboard must be able to reach it. */
export function ScrollArea({ className = '', ...props }: ComponentProps<'section'>): ReactElement {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
  return <section tabIndex={0} className={`min-h-0 overflow-y-auto -outline-offset-2 ${className}`} {...props} />;
}
