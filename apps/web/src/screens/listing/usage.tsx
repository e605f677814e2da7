import { type Cost, count, estimateTokens, SCOPE_LABELS, visibleLine } from '@skillscope/core/presentation';
import type { Costs } from '@skillscope/server/api';
import { type ReactElement, useState } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview, useRead } from '../../api/use-read.ts';
import { Weeks } from '../../shared/weeks.tsx';
import { ToggleButton } from '../../ui/buttons.tsx';
import { ScreenHeading } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Cell, HeaderCell, useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';

const POLL_MS = 300;
const NAME_COLUMN = 'w-1/3 max-w-96 min-w-44 shrink-0 truncate';
const WEEKS_COLUMN = 'w-21 shrink-0 @max-3xl/screen:hidden';
const USES = [
  { label: 'Chosen by Claude', colour: 'bg-accent', of: ({ chosen }: Cost) => chosen },
  { label: 'Typed', colour: 'bg-teal', of: ({ typed }: Cost) => typed },
  {
    label: 'Not in a transcript',
    colour: 'bg-slate',
    of: ({ uses, typed, chosen }: Cost) => (uses ?? 0) - typed - chosen,
  },
];

export function Usage(): ReactElement {
  const { skill: selected, byPlugin, byPack } = useUrlState();
  const setUrlState = useSetUrlState();
  const { range, onScrolledTo } = useRowRange();
  const [isReading, setReading] = useState(false);
  const { data: page, error } = useRead(
    'costs',
    { ...range, of: byPack ? 'packs' : byPlugin ? 'plugins' : 'skills' },
    { refetchInterval: isReading && POLL_MS },
  );
  const progress = page?.progress ?? null;
  if (isReading !== (progress !== null)) setReading(!isReading);

  return (
    <>
      <ScreenHeading
        title={page?.headline ?? 'What is each skill worth?'}
        lead="What each entry adds to every turn, against its use. The worst bargains come first."
      >
        <ToggleButton isOn={byPack} onClick={() => setUrlState({ byPack: !byPack || undefined, byPlugin: undefined })}>
          By pack
        </ToggleButton>
        <ToggleButton
          isOn={byPlugin}
          onClick={() => setUrlState({ byPlugin: !byPlugin || undefined, byPack: undefined })}
        >
          By plugin
        </ToggleButton>
      </ScreenHeading>
      <div className="flex justify-end gap-4 px-5 pb-1 text-soft text-xs">
        {progress !== null && (
          <label className="mr-auto flex items-center gap-2">
            Reading transcripts <progress value={progress} className="accent-accent" />
          </label>
        )}
        {USES.map(({ label, colour }) => (
          <span key={label} className="flex items-center gap-1.5">
            <span className={`size-2.5 rounded-sm ${colour}`} /> {label}
          </span>
        ))}
      </div>
      <VirtualGrid
        label="Cost against use"
        page={page}
        error={error}
        empty={<Message title={byPlugin ? 'No plugin has an entry in the listing' : 'The listing is empty'} />}
        onScrolledTo={onScrolledTo}
        rowHeight={37}
        rowClass="flex items-center gap-4 px-5"
        header={
          <>
            <HeaderCell className={NAME_COLUMN}>{byPack ? 'Pack' : byPlugin ? 'Plugin' : 'Name'}</HeaderCell>
            <HeaderCell className="flex-1 text-right">≈ Tokens a turn</HeaderCell>
            <HeaderCell className="flex-1">Uses</HeaderCell>
            <HeaderCell className={WEEKS_COLUMN}>Last 12 weeks</HeaderCell>
          </>
        }
        keyOf={({ name }) => name}
        isSelected={({ id }) => id === selected}
        onSelect={({ id }) => setUrlState({ skill: id })}
      >
        {(cost) => page && <CostCells cost={cost} most={page.most} hasScope={!byPack} />}
      </VirtualGrid>
    </>
  );
}

function CostCells({ cost, most, hasScope }: { cost: Cost; most: Costs['most']; hasScope: boolean }): ReactElement {
  const { budget } = useOverview().listing;
  const { name, scope, columns, uses, weeks } = cost;
  const parts = USES.map(({ label, colour, of }) => ({ label, colour, total: of(cost) })).filter(
    ({ total }) => total > 0,
  );
  // The rest of the cell is for the number.
  const width = (share: number): string => `${70 * share}%`;
  return (
    <>
      <Cell className={`${NAME_COLUMN} flex items-baseline gap-2`}>
        <span className="truncate skill-name leading-9">{visibleLine(name)}</span>
        {hasScope && <span className="shrink-0 text-soft text-xs">{SCOPE_LABELS[scope]}</span>}
      </Cell>
      <Cell className="flex flex-1 items-center justify-end gap-2 tabular-nums">
        {count(estimateTokens(columns, budget))}
        <span style={{ width: width(columns / most.columns) }} className="h-3 min-w-0.5 rounded-sm bg-amber" />
      </Cell>
      <Cell className="flex flex-1 items-center gap-px tabular-nums">
        {parts.map(({ label, colour, total }) => (
          <span
            key={label}
            title={`${label}: ${count(total)}`}
            style={{ width: width(total / most.uses) }}
            className={`h-3 min-w-0.5 rounded-sm ${colour}`}
          />
        ))}
        <span className={uses ? 'pl-2' : 'text-soft'}>
          {uses === null ? 'Unknown' : uses === 0 ? 'None recorded' : count(uses)}
        </span>
      </Cell>
      <Cell className={WEEKS_COLUMN}>
        <Weeks weeks={weeks} />
      </Cell>
    </>
  );
}
