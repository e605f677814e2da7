import { visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useRead } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { FilePath } from '../ui/file-path.tsx';
import { Message } from '../ui/message.tsx';

export function Archive(): ReactElement {
  const archived = useRead('archive', {}).data?.archived;
  const { ask } = useEditing();
  if (archived?.length === 0)
    return (
      <Message title="The archive is empty">
        Skillscope deletes nothing. A skill that you archive waits here, whole, until you restore it.
      </Message>
    );
  return (
    <ul aria-label="Archive" className="divide-y">
      {archived?.map(({ id, name, from, path }) => (
        <li key={id} className="flex items-center gap-3 px-5 py-3">
          <p className="flex-1">
            <span className="font-medium font-mono text-[12.5px]">{visibleLine(name)}</span>
            <span className="block text-soft text-xs">
              From <FilePath file={from} />, kept in <FilePath file={path} />
            </span>
          </p>
          <button
            type="button"
            className="button"
            onClick={() =>
              ask({ about: 'intent', title: `Restore ${visibleLine(name)}`, intent: { type: 'restore', archived: id } })
            }
          >
            Restore
          </button>
        </li>
      ))}
    </ul>
  );
}
