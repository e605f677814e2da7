import { SCOPE_LABELS } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useRead } from '../../api/use-read.ts';
import { Comparison } from '../../shared/comparison.tsx';

export function NameComparison({ name }: { name: string }): ReactElement {
  const copies = useRead('conflict', { name }).data?.copies ?? [];
  return (
    <Comparison
      className="mx-5 my-4 flex-[1.3]"
      copies={copies.map(({ id, scope, file }) => ({ id, file, label: SCOPE_LABELS[scope] }))}
    />
  );
}
