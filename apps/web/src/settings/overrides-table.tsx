import {
  IDLE_LABELS,
  LAYER_LABELS,
  type OverrideEntry,
  type OverrideRow,
  STATE_LABELS,
  STATES,
  type State,
  visibleLine,
  type WritableLayer,
} from '@skillscope/core/presentation';
import type { Page } from '@skillscope/server/api';
import { type ReactElement, useState } from 'react';
import { useOverview } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { Badge } from '../ui/badge.tsx';
import { FilePath } from '../ui/file-path.tsx';
import { Message } from '../ui/message.tsx';
import { Cell, HeaderCell, VirtualGrid } from '../ui/virtual-grid.tsx';

const NAME_COLUMN = 'max-w-xl flex-1';
const COLUMN = 'w-36 shrink-0';

export function OverridesTable({
  page,
  onScrolledTo,
}: {
  page: Page<OverrideRow>;
  onScrolledTo(index: number): void;
}): ReactElement {
  const { layers } = useOverview();
  const [selected, select] = useState<string>();
  if (page.total === 0) {
    return (
      <Message title="Every skill is on">
        <p>Change a state on the Skills screen, and it appears here. Skillscope looked in:</p>
        {layers.map(({ file }) => (
          <p key={file}>
            <FilePath file={file} />
          </p>
        ))}
      </Message>
    );
  }
  return (
    <VirtualGrid
      label="Overrides"
      page={page}
      onScrolledTo={onScrolledTo}
      rowHeight={45}
      rowClass="flex items-center gap-3 px-5"
      header={
        <>
          <HeaderCell className={NAME_COLUMN}>Name (the layer furthest left wins)</HeaderCell>
          <HeaderCell className="w-20">{LAYER_LABELS.managed}</HeaderCell>
          {layers.map(({ layer }) => (
            <HeaderCell key={layer} className={COLUMN}>
              {LAYER_LABELS[layer]}
            </HeaderCell>
          ))}
        </>
      }
      keyOf={({ name }) => name}
      isSelected={({ name }) => name === selected}
      onSelect={({ name }) => select(name)}
    >
      {(row, isSelected) => {
        const policy = row.entries.findLast(({ layer }) => layer === 'managed');
        const idle = row.entries.find((entry) => entry.idle)?.idle;
        return (
          <>
            <Cell className={`${NAME_COLUMN} flex min-h-11 flex-wrap items-center gap-x-2 py-1`}>
              <span className="truncate font-medium font-mono text-[12.5px]">{visibleLine(row.name)}</span>
              {idle && <Badge text={IDLE_LABELS[idle]} tone={idle === 'outranked' ? 'quiet' : 'warn'} />}
            </Cell>
            <Cell className="w-20">
              {policy ? STATE_LABELS[policy.state].short : <span className="text-soft">–</span>}
            </Cell>
            {layers.map(({ layer, file }) => (
              <Cell key={layer} className={`${COLUMN} space-y-1 py-1`}>
                <StatePicker
                  row={row}
                  layer={layer}
                  entry={row.entries.find((entry) => entry.file === file)}
                  isTabStop={isSelected}
                />
                {row.entries
                  .filter((entry) => entry.layer === layer && entry.file !== file)
                  .map((entry) => (
                    <StatePicker
                      key={entry.file}
                      row={{ ...row, isKnown: false }}
                      layer={layer}
                      entry={entry}
                      isTabStop={isSelected}
                    />
                  ))}
              </Cell>
            ))}
          </>
        );
      }}
    </VirtualGrid>
  );
}

interface Props {
  row: OverrideRow;
  layer: WritableLayer;
  entry: OverrideEntry | undefined;
  isTabStop: boolean;
}

/** An entry that names nothing can only be removed. */
function StatePicker({ row: { name, isKnown }, layer, entry, isTabStop }: Props): ReactElement {
  const { send, isReadOnly } = useEditing();
  const change = (state: State | ''): void =>
    send(
      state
        ? { type: 'set-state', names: [name], state, layer }
        : { type: 'remove-overrides', entries: entry ? [{ file: entry.file, name }] : [] },
    );
  return (
    <select
      aria-label={`${name} for ${LAYER_LABELS[layer]}`}
      title={entry?.file}
      value={entry?.state ?? ''}
      disabled={isReadOnly || (!isKnown && !entry)}
      tabIndex={isTabStop ? 0 : -1}
      onChange={({ target }) => change(target.value as State | '')}
      className={`field h-7 ${entry?.idle ? 'text-soft line-through' : entry ? 'font-semibold' : 'border-transparent text-soft'}`}
    >
      <option value="">{entry ? 'Remove' : 'not set'}</option>
      {STATES.filter((state) => isKnown || state === entry?.state).map((state) => (
        <option key={state} value={state}>
          {STATE_LABELS[state].short}
        </option>
      ))}
    </select>
  );
}
