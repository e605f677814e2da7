import type { ReactElement, ReactNode } from 'react';

/** Stands where a list would, when it is empty or could not be read. */
export function Message({ title, children }: { title: string; children?: ReactNode }): ReactElement {
  return (
    <div className="mx-auto max-w-xl space-y-3 px-6 py-12 text-soft leading-relaxed">
      <p className="font-semibold text-base text-ink">{title}</p>
      {children}
    </div>
  );
}
