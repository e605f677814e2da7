import { Tabs } from '@base-ui/react/tabs';
import type { ReactElement } from 'react';
import { TrustView } from '../trust/trust-view.tsx';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Findings } from './findings.tsx';

const PANEL = 'flex min-h-0 flex-1 flex-col';

export function HealthScreen(): ReactElement {
  const { trust = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <Tabs.Root
      value={trust ? 'trust' : 'findings'}
      onValueChange={(tab) => setUrlState({ trust: tab === 'trust' || undefined })}
      className={PANEL}
    >
      <Tabs.List className="flex shrink-0 gap-5 border-b px-5">
        <Tabs.Tab value="findings" className="tab h-9">
          Findings
        </Tabs.Tab>
        <Tabs.Tab value="trust" className="tab h-9">
          What can run without asking
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="findings" className={PANEL}>
        <Findings />
      </Tabs.Panel>
      <Tabs.Panel value="trust" className={PANEL}>
        <TrustView />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
