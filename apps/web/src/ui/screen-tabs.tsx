import { Tabs } from '@base-ui/react/tabs';
import type { ReactElement } from 'react';

const PANEL = 'flex min-h-0 flex-1 flex-col';

interface Props {
  /** Each tab's title, and what it shows. */
  tabs: Record<string, ReactElement>;
  chosen: number;
  onChange(index: number): void;
}

/** A screen that has more than one view. */
export function ScreenTabs({ tabs, chosen, onChange }: Props): ReactElement {
  return (
    <Tabs.Root value={chosen} onValueChange={onChange} className={PANEL}>
      <Tabs.List className="flex shrink-0 gap-5 border-b px-5">
        {Object.keys(tabs).map((title, index) => (
          <Tabs.Tab key={title} value={index} className="tab h-9">
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {Object.entries(tabs).map(([title, view], index) => (
        <Tabs.Panel key={title} value={index} className={PANEL}>
          {view}
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}
