import {
  CONFLICT_LABELS,
  type Holder,
  RANK_LABELS,
  RANKS,
  type Rank,
  SCOPE_LABELS,
  visibleLine,
} from '@skillscope/core/presentation';
import type { ConflictRow } from '@skillscope/server/api';
import { type ReactElement, useMemo } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview, useRead } from '../../api/use-read.ts';
import { PreviewButton } from '../../changes/preview-button.tsx';
import { Badge } from '../../ui/badge.tsx';
import { useShortPath } from '../../ui/file-path.tsx';
import { ScreenHeading } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Cell, HeaderCell, useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';
import { NameComparison } from './comparison.tsx';

// On a narrow screen a column for each scope would truncate every label, so empty columns are hidden.
const NAME_COLUMN = 'flex-[1.7] @max-3xl/screen:w-40 @max-3xl/screen:flex-none';
const COPIES_COLUMN = 'w-14 shrink-0 @max-3xl/screen:hidden';

export function Names(): ReactElement {
  const { conflictsHeadline, conflictRanks } = useOverview();
  const { conflict: selected } = useUrlState();
  const setUrlState = useSetUrlState();
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error } = useRead('conflicts', range);
  const position = page?.items.findIndex(({ name }) => name === selected) ?? -1;
  const index = page && position >= 0 ? page.offset + position : -1;
  // The comparison takes half the room, which may push the row that opened it out of sight.
  const reveal = useMemo(() => (selected && index >= 0 ? { index } : undefined), [selected, index]);
  const ranks = RANKS.filter((rank) => conflictRanks.includes(rank));
  const open = ({ id }: Holder): void => setUrlState({ skill: id ?? undefined });

  return (
    <>
      <ScreenHeading
        title={conflictsHeadline}
        lead={
          page?.total !== 0 &&
          'The copy furthest left wins, and those struck through never run under that name. Pick a row to resolve it.'
        }
      >
        {page?.items.some(({ isIdentical }) => isIdentical) && (
          <PreviewButton label="Clear identical copies" intent={{ type: 'clear-duplicates' }} />
        )}
      </ScreenHeading>
      <VirtualGrid
        label="Conflicts"
        page={page}
        error={error}
        empty={
          <Message title="Every name leads to one file">
            Skillscope compared the names and second names of every skill, command, plugin and built-in entry that loads
            here.
          </Message>
        }
        onScrolledTo={onScrolledTo}
        rowHeight={53}
        rowClass="flex items-center gap-2 px-5"
        header={
          <>
            <HeaderCell className={NAME_COLUMN}>Name</HeaderCell>
            {ranks.map((rank, index) => (
              <HeaderCell key={rank} className="flex-1 truncate @max-3xl/screen:hidden">
                {index + 1} {RANK_LABELS[rank]}
              </HeaderCell>
            ))}
            <HeaderCell className="@3xl/screen:hidden">Copies, in order</HeaderCell>
            <HeaderCell className={COPIES_COLUMN}>Copies</HeaderCell>
          </>
        }
        reveal={reveal}
        keyOf={({ name }) => name}
        isSelected={({ name }) => name === selected}
        onSelect={({ name }) => setUrlState({ conflict: name, skill: undefined })}
      >
        {(conflict, isSelected) => (
          <ConflictCells conflict={conflict} ranks={ranks} isTabStop={isSelected} onOpen={open} />
        )}
      </VirtualGrid>
      {selected && <NameComparison key={selected} name={selected} />}
    </>
  );
}

interface Props {
  conflict: ConflictRow;
  ranks: Rank[];
  isTabStop: boolean;
  onOpen(holder: Holder): void;
}

function ConflictCells({
  conflict: { name, kind, holders, isIdentical, isAccepted },
  ranks,
  isTabStop,
  onOpen,
}: Props): ReactElement {
  const short = useShortPath();
  const { text, tone } = isAccepted ? { text: 'Accepted', tone: 'quiet' } : CONFLICT_LABELS[kind];
  return (
    <>
      <Cell className={`${NAME_COLUMN} py-2`}>
        <div className="truncate skill-name">{visibleLine(name)}</div>
        <div className={`truncate text-xs leading-5 ${tone === 'bad' ? 'font-medium text-bad' : 'text-soft'}`}>
          {text}
        </div>
      </Cell>
      {ranks.map((rank) => {
        const here = holders.filter((holder) => holder.rank === rank);
        return (
          <Cell
            key={rank}
            className={`flex flex-1 flex-col items-start py-1.5 @max-3xl/screen:max-w-34 ${here.length === 0 ? '@max-3xl/screen:hidden' : ''}`}
          >
            <span className="text-soft text-xs @3xl/screen:hidden">{RANK_LABELS[rank]}</span>
            {here.length === 0 && <span className="text-soft">·</span>}
            {here.map((holder) => (
              <button
                key={holder.id}
                type="button"
                title={holder.file ? visibleLine(short(holder.file)) : 'Built in'}
                disabled={holder.id === null}
                tabIndex={isTabStop ? 0 : -1}
                onClick={() => onOpen(holder)}
                className="flex min-h-6 max-w-full flex-wrap items-center gap-x-1.5 rounded-md"
              >
                <Badge {...holder.role} struck={holder.loses} />
                {rank === 'command' && <span className="text-soft text-xs">{SCOPE_LABELS[holder.scope]}</span>}
              </button>
            ))}
          </Cell>
        );
      })}
      <Cell className={`${COPIES_COLUMN} ${isIdentical === false ? '' : 'text-soft'}`}>
        {isIdentical === null ? '–' : isIdentical ? 'Identical' : 'Differ'}
      </Cell>
    </>
  );
}
