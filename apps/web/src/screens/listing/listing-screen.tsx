import type { ReactElement } from 'react';
import { ScreenTabs } from '../../ui/screen-tabs.tsx';
import { Entries } from './entries.tsx';
import { Usage } from './usage.tsx';

export function ListingScreen(): ReactElement {
  return (
    <ScreenTabs
      tabs={[
        { id: 'entries', title: 'What Claude gets', view: <Entries /> },
        { id: 'usage', title: 'Usage', view: <Usage /> },
      ]}
    />
  );
}
