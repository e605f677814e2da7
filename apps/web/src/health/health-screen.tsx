import type { ReactElement } from 'react';
import { TrustView } from '../trust/trust-view.tsx';
import { ScreenTabs } from '../ui/screen-tabs.tsx';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Findings } from './findings.tsx';

export function HealthScreen(): ReactElement {
  const { trust = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <ScreenTabs
      tabs={{ Findings: <Findings />, 'What can run without asking': <TrustView /> }}
      chosen={Number(trust)}
      onChange={(index) => setUrlState({ trust: index > 0 || undefined })}
    />
  );
}
