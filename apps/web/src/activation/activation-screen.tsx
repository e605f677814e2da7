import { Tabs } from '@base-ui/react/tabs';
import type { ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Trials } from './trials.tsx';
import { TryRequest } from './try-request.tsx';

const PANEL = 'flex min-h-0 flex-1 flex-col';

export function ActivationScreen(): ReactElement {
  const { trials = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <Tabs.Root
      value={trials ? 'trials' : 'estimate'}
      onValueChange={(tab) => setUrlState({ trials: tab === 'trials' || undefined })}
      className={PANEL}
    >
      <Tabs.List className="flex shrink-0 gap-5 border-b px-5">
        <Tabs.Tab value="estimate" className="tab h-9">
          Estimate
        </Tabs.Tab>
        <Tabs.Tab value="trials" className="tab h-9">
          Trials
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="estimate" className={PANEL}>
        <TryRequest />
      </Tabs.Panel>
      <Tabs.Panel value="trials" className={PANEL}>
        <Trials />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
