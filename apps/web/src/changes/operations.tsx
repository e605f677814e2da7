import { describeOperation, type OperationView, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { Badge } from '../ui/badge.tsx';
import { DiffLines } from '../ui/diff-lines.tsx';
import { useShortPath } from '../ui/file-path.tsx';

/** The files of a change, each with its diff. */
export function Operations({ operations }: { operations: OperationView[] }): ReactElement {
  const short = useShortPath();
  return (
    <ul className="card divide-y">
      {operations.map((operation) => {
        const { verb, place, lines } = describeOperation(operation, short);
        return (
          <li key={verb + place} className="wrap-anywhere flex flex-col gap-1 px-3 py-2 font-mono text-xs">
            <p>
              <span className="font-bold">{verb}</span> {visibleLine(place)}{' '}
              {operation.inRepository && <Badge text="In a repository" tone="warn" />}
            </p>
            <DiffLines lines={lines} />
          </li>
        );
      })}
    </ul>
  );
}
