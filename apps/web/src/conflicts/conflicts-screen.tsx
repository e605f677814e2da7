import type { ReactElement } from 'react';
import { ScreenTabs } from '../ui/screen-tabs.tsx';
import { useSetUrlState, useUrlState } from '../url-state.ts';
import { Names } from './names.tsx';
import { Overlaps } from './overlaps.tsx';

export function ConflictsScreen(): ReactElement {
  const { overlaps = false } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <ScreenTabs
      tabs={{ 'Same name': <Names />, Overlaps: <Overlaps /> }}
      chosen={Number(overlaps)}
      onChange={(index) => setUrlState({ overlaps: index > 0 || undefined, conflict: undefined })}
    />
  );
}
