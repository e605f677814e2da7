import { Tabs } from '@base-ui/react/tabs';
import type { ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Names } from './names.tsx';
import { Overlaps } from './overlaps.tsx';

const PANEL = 'flex min-h-0 flex-1 flex-col';

export function ConflictsScreen(): ReactElement {
  const { overlaps = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <Tabs.Root
      value={overlaps ? 'overlaps' : 'names'}
      onValueChange={(tab) => setUrlState({ overlaps: tab === 'overlaps' || undefined, conflict: undefined })}
      className={PANEL}
    >
      <Tabs.List className="flex shrink-0 gap-5 border-b px-5">
        <Tabs.Tab value="names" className="tab h-9">
          Same name
        </Tabs.Tab>
        <Tabs.Tab value="overlaps" className="tab h-9">
          Overlaps
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="names" className={PANEL}>
        <Names />
      </Tabs.Panel>
      <Tabs.Panel value="overlaps" className={PANEL}>
        <Overlaps />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
