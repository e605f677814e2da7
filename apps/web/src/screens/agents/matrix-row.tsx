import {
  type AgentCell,
  type AgentColumn,
  type AgentId,
  type AgentRow,
  agentTitle,
  DIFFERENCE_LABELS,
  NOT_MEASURED,
  visibleLine,
} from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { useShortPath, withoutSkillFile } from '../../ui/file-path.tsx';
import { Cell, HeaderCell } from '../../ui/virtual-grid.tsx';

const NAME_WIDTH = 200;
const AGENT_WIDTH = 108;
// It covers the cells that scroll under it, but not the outline of its row.
const NAME_COLUMN =
  'sticky -left-0.5 z-1 w-50 shrink-0 grow-2 border-2 border-transparent bg-inherit bg-clip-padding pr-2 pl-4.5';
const AGENT_COLUMN = 'w-27 shrink-0 grow';

export const matrixWidth = (columns: AgentColumn[]): number => NAME_WIDTH + AGENT_WIDTH * columns.length;

/** The cell of the chosen agent. Until one is chosen, it is the one that most needs a look. */
export const shownCell = ({ cells }: AgentRow, chosen: AgentId | undefined): AgentCell | undefined =>
  cells.find(({ agent }) => agent === chosen) ??
  cells.find(({ label }) => label.tone === 'bad') ??
  cells.find(({ label }) => label.tone !== 'good') ??
  cells[0];

export function MatrixHeader({ columns }: { columns: AgentColumn[] }): ReactElement {
  return (
    <>
      <HeaderCell className={NAME_COLUMN}>Skill</HeaderCell>
      {columns.map(({ id, label, isMeasured }) => (
        <HeaderCell key={id} className={`${AGENT_COLUMN} *:px-1 leading-3.5`}>
          <div className="text-ink">{label}</div> {!isMeasured && <div className="font-normal">{NOT_MEASURED}</div>}
        </HeaderCell>
      ))}
    </>
  );
}

interface Props {
  row: AgentRow;
  columns: AgentColumn[];
  /** The agent whose cell the pane shows, if this is its row. */
  selected: AgentId | undefined;
  onOpen(agent: AgentId): void;
}

const scrollSideways = (cell: HTMLElement | null): void =>
  void cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

export function MatrixCells({ row, columns, selected, onOpen }: Props): ReactElement {
  const place = visibleLine(withoutSkillFile(useShortPath()(row.file)));
  const [difference] = row.differences;
  return (
    <>
      <Cell className={`${NAME_COLUMN} py-1`}>
        <p className="skill-name truncate">{visibleLine(row.name)}</p>
        <p title={place} className="truncate text-soft text-xs leading-5">
          {difference && <span className="font-medium">{DIFFERENCE_LABELS[difference].text} · </span>}
          {place}
        </p>
      </Cell>
      {columns.map((column, index) => {
        const cell = row.cells[index];
        const isSelected = column.id === selected;
        return (
          <Cell key={column.id} className={AGENT_COLUMN}>
            {cell && (
              <button
                ref={isSelected ? scrollSideways : undefined}
                type="button"
                tabIndex={isSelected ? 0 : -1}
                aria-label={`${agentTitle(column)}: ${cell.label.text}`}
                aria-current={isSelected || undefined}
                onClick={({ currentTarget }) => {
                  onOpen(column.id);
                  // The grid's keys work only while the grid itself has the focus.
                  currentTarget.closest<HTMLElement>('[role=grid]')?.focus();
                }}
                className="flex h-11 w-full scroll-ml-50 items-center px-1 *:ring-accent hover:*:ring-1 aria-[current]:*:ring-2"
              >
                {cell.status === 'absent' && cell.label.tone === 'quiet' ? (
                  <span className="rounded-md px-1.5 py-0.5 text-soft text-xs">{cell.label.text}</span>
                ) : (
                  <Badge {...cell.label} />
                )}
              </button>
            )}
          </Cell>
        );
      })}
    </>
  );
}
