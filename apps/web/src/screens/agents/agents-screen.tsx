import type { ReactElement } from 'react';
import { ScreenTabs } from '../../ui/screen-tabs.tsx';
import { Matrix } from './matrix.tsx';
import { Projects } from './projects.tsx';

export function AgentsScreen(): ReactElement {
  return (
    <ScreenTabs
      tabs={[
        { id: 'agents', title: 'What each agent gets', view: <Matrix /> },
        { id: 'projects', title: 'Projects', view: <Projects /> },
      ]}
    />
  );
}
