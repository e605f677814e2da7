import {
  type Budget,
  count,
  estimateTokens,
  explain,
  RANK_LABELS,
  SCOPE_LABELS,
  SEVERITY_LABELS,
  type Skill,
  type SortKey,
  statusLabel,
  visibleLine,
} from '@skillscope/core/presentation';
import type { Reads, Row, RowFindings } from '@skillscope/server/api';
import { ArrowDown, ArrowUp, CircleAlert, CornerDownRight, TriangleAlert } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { StateControl } from '../../shared/state-control.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Cell, HeaderCell } from '../../ui/virtual-grid.tsx';

export const ROW_CLASS = 'flex items-center gap-3 px-5';

/** The least needed columns are hidden first when the detail pane leaves little room. */
const COLUMNS = {
  checkbox: 'flex w-4 shrink-0',
  name: 'flex-1',
  pack: 'ml-3 w-32 shrink-0 truncate @max-5xl/screen:hidden',
  scope: 'w-18 shrink-0 @max-2xl/screen:hidden',
  status: 'w-24 shrink-0',
  cost: 'w-16 shrink-0 text-right tabular-nums @max-3xl/screen:hidden',
  uses: 'w-11 shrink-0 text-right tabular-nums @max-3xl/screen:hidden',
  state: 'ml-1 w-[276px] shrink-0 @max-4xl/screen:w-[208px]',
};

const SORTABLE: { key: SortKey; title: string; hint?: string }[] = [
  { key: 'name', title: 'Skill' },
  { key: 'scope', title: 'Scope' },
  { key: 'status', title: 'Claude sees' },
  { key: 'cost', title: '≈ Tokens', hint: 'An estimate of what its entry costs on every turn' },
  { key: 'uses', title: 'Uses' },
];

export function SkillHeader({
  checked,
  total,
  onCheckAll,
}: {
  checked: number;
  total: number;
  onCheckAll(): void;
}): ReactElement {
  const { sort, descending } = useUrlState();
  const setUrlState = useSetUrlState();
  const Arrow = descending ? ArrowDown : ArrowUp;
  // Numeric columns start descending, because the largest values matter most.
  const sortBy = (key: SortKey): void =>
    setUrlState({
      sort: key,
      descending: (key === sort ? !descending : key === 'cost' || key === 'uses') || undefined,
    });
  return (
    <>
      <HeaderCell className={COLUMNS.checkbox}>
        <input
          type="checkbox"
          aria-label="Tick every skill that matches"
          checked={checked > 0}
          ref={(box) => void (box && Object.assign(box, { indeterminate: checked > 0 && checked !== total }))}
          onChange={onCheckAll}
        />
      </HeaderCell>
      {SORTABLE.map(({ key, title, hint }) => (
        <HeaderCell
          key={key}
          className={COLUMNS[key]}
          sort={key === sort ? (descending ? 'descending' : 'ascending') : undefined}
        >
          <button
            type="button"
            title={hint}
            onClick={() => sortBy(key)}
            className={`inline-flex h-6 items-center hover:text-ink ${key === sort ? 'text-ink' : ''}`}
          >
            {title}
            {key === sort && <Arrow size={12} aria-hidden />}
          </button>
        </HeaderCell>
      ))}
      <HeaderCell className={COLUMNS.pack}>Pack</HeaderCell>
      <HeaderCell className={COLUMNS.state}>State</HeaderCell>
    </>
  );
}

interface Props {
  row: Row;
  budget: Budget;
  findings: RowFindings | undefined;
  /** It arrives after the row, into a cell of a fixed width. */
  pack: Reads['row-packs']['reply'][number] | undefined;
  isSelected: boolean;
  isChecked: boolean;
  onCheck(name: string): void;
}

/** A refetch keeps the objects of unchanged rows, so only changed rows render again. */
export const SkillCells = memo(function SkillCells({
  row: { skill, isCopy },
  budget,
  findings,
  pack,
  isSelected,
  isChecked,
  onCheck,
}: Props): ReactElement {
  const { name, secondName, scope, kind, status, columns, uses } = skill;
  return (
    <>
      <Cell className={COLUMNS.checkbox}>
        {!isCopy && (
          <input
            type="checkbox"
            aria-label={`Tick ${name}`}
            tabIndex={-1}
            checked={isChecked}
            onChange={() => onCheck(name)}
          />
        )}
      </Cell>
      <Cell className={`${COLUMNS.name} flex h-13 items-center gap-2`}>
        {isCopy && <CornerDownRight size={14} className="shrink-0 text-soft" role="img" aria-label="Another copy of" />}
        <div className="min-w-0">
          <div className="truncate font-mono text-[12.5px]">
            {findings && <FindingsMark {...findings} />}
            <span className={status === 'shadowed' ? 'text-soft line-through' : 'font-medium'}>
              {visibleLine(name)}
            </span>
            {secondName && <span className="text-soft"> ({visibleLine(secondName)})</span>}
            {kind === 'command' && (
              <span className="ml-2 font-sans text-soft text-xs">{RANK_LABELS.command.toLowerCase()}</span>
            )}
          </div>
          <div className="truncate text-soft text-xs leading-5">{visibleLine(subtitleOf(skill).slice(0, 300))}</div>
        </div>
      </Cell>
      <Cell className={`${COLUMNS.scope} text-soft`}>{SCOPE_LABELS[scope]}</Cell>
      <Cell className={COLUMNS.status}>
        <Badge {...statusLabel(skill)} />
      </Cell>
      <Cell className={COLUMNS.cost}>
        {columns > 0 ? count(estimateTokens(columns, budget)) : <span className="text-soft">–</span>}
      </Cell>
      <Cell className={`${COLUMNS.uses} ${uses ? '' : 'text-soft'}`}>
        {!isCopy &&
          (uses === null ? <span title="Use is unknown: .claude.json could not be read">?</span> : count(uses))}
      </Cell>
      <Cell className={`${COLUMNS.pack} ${pack?.isPack ? '' : 'text-soft'}`}>
        {pack && <span title={visibleLine(pack.pack)}>{visibleLine(pack.pack)}</span>}
      </Cell>
      <Cell className={COLUMNS.state}>{!isCopy && <StateControl skill={skill} isTabStop={isSelected} />}</Cell>
    </>
  );
});

function FindingsMark({ severity, titles }: RowFindings): ReactElement {
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  const label = `${SEVERITY_LABELS[severity].text}: ${titles.join('. ')}`;
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={`mr-1.5 ${severity === 'error' ? 'text-bad' : 'text-warn'}`}
    >
      <Icon size={13} className="inline align-[-2px]" />
    </span>
  );
}

/** Returns the cause for a broken skill, and the description for any other. */
function subtitleOf(skill: Skill): string {
  const [reason] = skill.reasons;
  if (skill.status === 'not-loaded' && reason && statusLabel(skill).tone === 'bad') return explain(reason).cause;
  return skill.description || (skill.kind === 'built-in' ? 'Comes with Claude Code' : '');
}
