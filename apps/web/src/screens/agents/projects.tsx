import { count, plural, visible, visibleLine } from '@skillscope/core/presentation';
import { Link } from '@tanstack/react-router';
import { type ReactElement, useState } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview, useRead } from '../../api/use-read.ts';
import { Badge } from '../../ui/badge.tsx';
import { FilePath, projectLabel } from '../../ui/file-path.tsx';
import { ScreenHeading, ScrollArea } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Cell, HeaderCell, useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';

const NAME_WIDTH = 280;
const PROJECT_WIDTH = 160;
// It covers the cells that scroll under it, but not the outline of its row.
const NAME_COLUMN =
  'sticky left-0 w-70 shrink-0 truncate border-2 border-transparent bg-inherit bg-clip-padding px-4.5';

export function Projects(): ReactElement {
  const { home } = useOverview();
  const { search, model } = useUrlState();
  const setUrlState = useSetUrlState();
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error } = useRead('projects', { ...range, search });
  const [selected, select] = useState<string>();
  const { columns = [], skipped = [] } = page ?? {};

  return (
    <>
      <ScreenHeading
        title={page?.headline ?? 'How does each name fare in your projects?'}
        lead="Names that fare differently come first. Pick a cell to see the name in that project."
      >
        <input
          id="search"
          type="search"
          aria-label="Search names"
          placeholder="Search names"
          defaultValue={search}
          maxLength={1000}
          onChange={({ target }) => setUrlState({ search: target.value || undefined })}
          className="field"
        />
      </ScreenHeading>
      {skipped.length > 0 && (
        <details className="px-5 pb-2 text-soft">
          <summary>{plural(skipped.length, 'project is', 'projects are')} left out</summary>
          <ScrollArea className="max-h-40">
            {skipped.map(({ project, cause }) => (
              <p key={project}>
                <FilePath file={project} />: {visible(cause)}
              </p>
            ))}
          </ScrollArea>
        </details>
      )}
      <VirtualGrid
        label="Names in each project"
        page={page}
        error={error}
        loadingText="Reading your projects…"
        empty={<Message title={search ? 'No name matches' : 'No project has a skill'} />}
        onScrolledTo={onScrolledTo}
        rowHeight={37}
        rowClass="flex items-center bg-page"
        minWidth={NAME_WIDTH + PROJECT_WIDTH * columns.length}
        header={
          <>
            <HeaderCell className={NAME_COLUMN}>Name</HeaderCell>
            {columns.map(({ project, dropped }) => (
              <HeaderCell key={project} className="flex max-w-56 flex-1 gap-1.5 pr-3">
                <span title={projectLabel(project, home)} className="truncate font-mono text-ink">
                  {visibleLine(project.split('/').at(-1) || project)}
                </span>
                {dropped > 0 && <span className="text-warn">{count(dropped)} dropped</span>}
              </HeaderCell>
            ))}
          </>
        }
        keyOf={({ name }) => name}
        isSelected={({ name }) => name === selected}
        onSelect={({ name }) => select(name)}
      >
        {({ name, cells }, isSelected) => (
          <>
            <Cell className={`${NAME_COLUMN} skill-name leading-8`}>{visibleLine(name)}</Cell>
            {columns.map(({ project }, index) => {
              const label = cells[index];
              return (
                <Cell key={project} className="max-w-56 flex-1 pr-3">
                  {label ? (
                    <Link
                      to="/"
                      tabIndex={isSelected ? 0 : -1}
                      search={{ project, model, search: name }}
                      className="flex h-6 w-fit max-w-full items-center"
                    >
                      <Badge {...label} />
                    </Link>
                  ) : (
                    <span className="pl-1.5 text-soft text-xs">Not there</span>
                  )}
                </Cell>
              );
            })}
          </>
        )}
      </VirtualGrid>
    </>
  );
}
