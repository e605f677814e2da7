import { Tabs } from '@base-ui/react/tabs';
import { plural, visible } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useOverview, useRead } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { FilePath } from '../ui/file-path.tsx';
import { ScreenHeading } from '../ui/screen-heading.tsx';
import { useWindow } from '../ui/use-window.ts';
import { SETTINGS_TABS, useSetUrlState, useUrlState } from '../url-state.ts';
import { Archive } from './archive.tsx';
import { History } from './history.tsx';
import { OverridesTable } from './overrides-table.tsx';
import { Profiles } from './profiles.tsx';

const PANEL = 'flex min-h-0 flex-1 flex-col';

const TAB_TITLES: Record<string, string> = {
  history: 'Any change can be undone, even after a restart',
  archive: 'Archived skills are kept whole, and can be restored',
};

export function SettingsScreen(): ReactElement {
  const { tab = 'overrides' } = useUrlState();
  const setUrlState = useSetUrlState();
  const { ask } = useEditing();
  const { range, onScrolledTo } = useWindow();
  const { data: page } = useRead('overrides', range);
  const idle = page?.idle ? `, and ${plural(page.idle, 'entry does', 'entries do')} nothing here` : '';
  const title = page?.total
    ? `${plural(page.total, 'name has', 'names have')} an override${idle}`
    : 'No override is in force here';

  return (
    <>
      <ScreenHeading title={TAB_TITLES[tab] ?? (page ? title : 'Settings')}>
        {tab === 'overrides' && page && page.removable.length > 0 && (
          <button
            type="button"
            className="button"
            onClick={() =>
              ask({
                about: 'intent',
                title: 'Remove the overrides that do nothing',
                intent: { type: 'remove-overrides', entries: page.removable },
              })
            }
          >
            Remove {plural(page.removable.length, 'useless entry', 'useless entries')}
          </button>
        )}
      </ScreenHeading>
      <VoidFiles />
      <Tabs.Root value={tab} onValueChange={(chosen) => setUrlState({ tab: chosen })} className={PANEL}>
        <Tabs.List className="flex gap-5 border-b px-5">
          {SETTINGS_TABS.map((name) => (
            <Tabs.Tab key={name} value={name} className="tab h-9 capitalize">
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="overrides" className={PANEL}>
          {page && <OverridesTable page={page} onScrolledTo={onScrolledTo} />}
        </Tabs.Panel>
        <Tabs.Panel value="profiles" className="overflow-y-auto">
          <Profiles />
        </Tabs.Panel>
        <Tabs.Panel value="history" className="overflow-y-auto">
          <History />
        </Tabs.Panel>
        <Tabs.Panel value="archive" className="overflow-y-auto">
          <Archive />
        </Tabs.Panel>
      </Tabs.Root>
    </>
  );
}

function VoidFiles(): ReactElement[] {
  const { ask, openInEditor, isReadOnly } = useEditing();
  return useOverview().voidFiles.map(({ file, line, cause }) => (
    <section
      key={file}
      aria-label={`Ignored file ${file}`}
      className="card mx-5 mb-3 flex items-center gap-2 border-bad p-3"
    >
      <p className="flex-1">
        <FilePath file={file} line={line} /> is ignored as a whole, with any overrides in it: {visible(cause)}.
      </p>
      <button type="button" className="button" disabled={isReadOnly} onClick={() => openInEditor({ settings: file })}>
        Open in editor
      </button>
      <button
        type="button"
        className="button primary"
        onClick={() =>
          ask({ about: 'intent', title: 'Repair this settings file', intent: { type: 'repair-settings', file } })
        }
      >
        Repair
      </button>
    </section>
  ));
}
