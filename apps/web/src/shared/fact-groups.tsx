import { FACT_KINDS, type FactGroup } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { FactList } from './fact-list.tsx';

interface Props {
  groups: FactGroup[];
  file: string | null;
  limit?: number | undefined;
}

/** What one item can run, with the kind beside each group. */
export function FactGroups({ groups, file, limit }: Props): ReactElement[] {
  return groups.map((group) => (
    <div key={group.kind} className="flex gap-x-3 @max-md/pane:flex-col">
      <span title={FACT_KINDS[group.kind].meaning} className="w-32 shrink-0 text-soft text-xs leading-5">
        {FACT_KINDS[group.kind].title}
      </span>
      <FactList group={group} file={file} limit={limit} />
    </div>
  ));
}
