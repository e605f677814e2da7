import type { ReactElement } from 'react';
import { ScreenTabs } from '../ui/screen-tabs.tsx';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Trials } from './trials.tsx';
import { TryRequest } from './try-request.tsx';

export function ActivationScreen(): ReactElement {
  const { trials = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <ScreenTabs
      tabs={{ Estimate: <TryRequest />, Trials: <Trials /> }}
      chosen={Number(trials)}
      onChange={(index) => setUrlState({ trials: index > 0 || undefined })}
    />
  );
}
