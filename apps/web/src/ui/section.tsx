import type { ReactElement, ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section aria-label={title} className="space-y-1.5">
      <h3 className="font-semibold text-soft text-xs">{title}</h3>
      {children}
    </section>
  );
}
