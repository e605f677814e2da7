import { count, PACK_KIND_LABELS, type PackRow, plural, visibleLine } from '@skillscope/core/presentation';
import type { PackSummary } from '@skillscope/server/api';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { useShortPath } from '../../ui/file-path.tsx';
import { Cell, HeaderCell } from '../../ui/virtual-grid.tsx';

/** A pack, or "Yours", which has only the figures. */
export type Row = Pick<PackSummary, 'name' | 'skills' | 'columns' | 'share' | 'uses'> & { pack?: PackSummary };

const COLUMNS = {
  name: 'flex-1',
  skills: 'w-10 shrink-0 text-right tabular-nums @max-md/screen:hidden',
  share: 'w-32 shrink-0 @max-xl/screen:hidden',
  without: 'w-28 shrink-0 @max-2xl/screen:hidden',
  uses: 'w-12 shrink-0 text-right tabular-nums @max-2xl/screen:hidden',
  canRun: 'w-56 shrink-0 @max-5xl/screen:hidden',
};

export const shareOf = (share: number): string => (share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`);

export function Origin({ kind, source, version }: Pick<PackRow, 'kind' | 'source' | 'version'>): string {
  return visibleLine([PACK_KIND_LABELS[kind], useShortPath()(source), version ?? []].flat().join(' · '));
}

export function PackHeader(): ReactElement {
  return (
    <>
      <HeaderCell className={COLUMNS.name}>Pack</HeaderCell>
      <HeaderCell className={COLUMNS.skills}>Skills</HeaderCell>
      <HeaderCell className={COLUMNS.uses}>Uses</HeaderCell>
      <HeaderCell className={COLUMNS.share}>Share of the listing</HeaderCell>
      <HeaderCell className={COLUMNS.without}>Return without it</HeaderCell>
      <HeaderCell className={COLUMNS.canRun}>Can run</HeaderCell>
    </>
  );
}

export function PackCells({ name, skills, columns, share, uses, pack }: Row): ReactElement {
  const canRun = pack?.canRun.map(({ title, total }) => `${title}: ${count(total)}`).join(' · ');
  return (
    <>
      <Cell className={`${COLUMNS.name} py-2`}>
        <div className="flex flex-wrap items-center gap-x-2">
          <span className={`truncate ${pack ? 'skill-name' : 'font-medium'}`}>{visibleLine(name)}</span>
          {pack?.marks.map((mark) => (
            <Badge key={mark.text} {...mark} />
          ))}
        </div>
        <div className="truncate text-soft text-xs leading-5">
          {pack ? <Origin {...pack} /> : 'Written by you, or copied with no record of a source'}
        </div>
      </Cell>
      <Cell className={COLUMNS.skills}>{count(skills)}</Cell>
      <Cell className={`${COLUMNS.uses} ${uses ? '' : 'text-soft'}`}>{uses === null ? 'Unknown' : count(uses)}</Cell>
      <Cell className={COLUMNS.share}>
        <span title={plural(columns, 'character')} className="flex items-center gap-2 tabular-nums">
          <span className="h-2 flex-1 overflow-hidden rounded-sm bg-quiet-wash">
            <span style={{ width: `${100 * share}%` }} className="block h-full bg-accent" />
          </span>
          <span className="w-9 text-right">{shareOf(share)}</span>
        </span>
      </Cell>
      <Cell className={`${COLUMNS.without} ${pack?.returnWithout ? 'font-medium text-warn' : 'text-soft'}`}>
        {pack && (pack.returnWithout > 0 ? plural(pack.returnWithout, 'description') : 'None')}
      </Cell>
      <Cell className={`${COLUMNS.canRun} line-clamp-2 text-xs ${canRun ? '' : 'text-soft'}`}>
        {pack && (canRun || (skills > 0 ? 'Nothing found' : ''))}
      </Cell>
    </>
  );
}
