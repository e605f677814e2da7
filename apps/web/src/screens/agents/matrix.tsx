import { type AgentRow, plural } from '@skillscope/core/presentation';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { read } from '../../api/client.ts';
import { useScenario, useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { ScreenHeading } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';
import { AgentNotes, AgentPicker } from './agent-notes.tsx';
import { CellPane } from './cell-pane.tsx';
import { MatrixCells, MatrixHeader, matrixWidth, shownCell } from './matrix-row.tsx';

const STEPS: Record<string, number> = { ArrowLeft: -1, h: -1, ArrowRight: 1, l: 1 };

const newVisit = (): string => String(Math.random());

export function Matrix(): ReactElement {
  const { search, agents, file, agent } = useUrlState();
  const setUrlState = useSetUrlState();
  const scenario = useScenario();
  // The server keeps the order of the rows for as long as the visit lasts.
  const [visit, setVisit] = useState(newVisit);
  const query = { search, agents, visit };
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error, isPlaceholderData } = useRead('agents', { ...query, ...range });
  const { columns = [] } = page ?? {};

  const [reveal, setReveal] = useState<{ index: number }>();
  const locate = useEffectEvent(async (id: string) => {
    const position = page?.items.findIndex((row) => row.file === id) ?? -1;
    if (page && position >= 0 && !isPlaceholderData) return setReveal({ index: page.offset + position });
    const { index } = await read('agent-row-index', { ...scenario, ...query, id }).catch(() => ({ index: -1 }));
    if (index >= 0) setReveal({ index });
  });
  const queryKey = JSON.stringify([query, scenario]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new query scrolls back to the top
  useEffect(() => setReveal({ index: 0 }), [queryKey]);
  useEffect(() => void (file && locate(file)), [file]);

  function moveSideways(key: string, row: AgentRow): boolean {
    const step = STEPS[key];
    const shown = shownCell(row, agent);
    const next = step && shown && row.cells[row.cells.indexOf(shown) + step];
    if (next) setUrlState({ agent: next.agent });
    return step !== undefined;
  }

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <ScreenHeading
          title={page?.headline ?? 'What differs between your agents?'}
          lead={
            page?.breakdown ? `${page.breakdown}.` : columns.length === 1 && 'Add an agent to see what it would get.'
          }
        />
        {page && <AgentNotes {...page} />}
        <div className="flex flex-wrap gap-2 px-5 pb-2">
          <SearchBox hint="Search names, text and paths" summary={page ? plural(page.total, 'skill') : ''} />
          {page?.isSorted === false && (
            <button
              type="button"
              className="button"
              title="Rows stay put while you change them. This puts those that differ first again."
              onClick={() => setVisit(newVisit())}
            >
              Sort again
            </button>
          )}
          <AgentPicker />
        </div>
        <VirtualGrid
          label="Skills in each agent"
          page={page}
          error={error}
          loadingText="Reading each agent's folders…"
          empty={<Message title={search ? 'No skill matches' : 'No agent finds a skill of yours'} />}
          onScrolledTo={onScrolledTo}
          rowHeight={53}
          rowClass="flex items-center bg-page"
          minWidth={matrixWidth(columns)}
          header={<MatrixHeader columns={columns} />}
          keyOf={(row) => row.file}
          isSelected={(row) => row.file === file}
          onSelect={(row) => setUrlState({ file: row.file })}
          onKey={moveSideways}
          reveal={reveal}
        >
          {(row, isSelected) => (
            <MatrixCells
              row={row}
              columns={columns}
              selected={isSelected ? shownCell(row, agent)?.agent : undefined}
              onOpen={(id) => setUrlState({ file: row.file, agent: id })}
            />
          )}
        </VirtualGrid>
      </div>
      {file && <CellPane file={file} columns={columns} />}
    </div>
  );
}
