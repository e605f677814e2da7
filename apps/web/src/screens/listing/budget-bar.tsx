import {
  count,
  estimateTokens,
  type ListingTotals,
  type PackShare,
  percent,
  plural,
  SCOPE_LABELS,
  type Scope,
  visibleLine,
  YOURS,
} from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';

const SCOPE_COLOURS: Record<Scope, string> = {
  enterprise: 'bg-rose',
  personal: 'bg-accent',
  project: 'bg-teal',
  added: 'bg-good',
  nested: 'bg-good',
  plugin: 'bg-amber',
  synced: 'bg-warn',
  'built-in': 'bg-slate',
};

const PACK_COLOURS = ['bg-teal', 'bg-amber', 'bg-rose', 'bg-good', 'bg-warn'];

interface Part {
  label: string;
  columns: number;
  colour: string;
}

/** The largest packs have a colour each, and the rest share one. */
function partsByPack(shares: PackShare[]): Part[] {
  const listed = shares.filter(({ columns }) => columns > 0);
  const packs = listed.filter(({ isPack }) => isPack);
  const rest = packs.slice(PACK_COLOURS.length);
  const columns = rest.reduce((sum, pack) => sum + pack.columns, 0);
  const partOf = (share: PackShare, colour = ''): Part => ({
    label: visibleLine(share.name),
    columns: share.columns,
    colour,
  });
  return [
    ...packs.slice(0, PACK_COLOURS.length).map((pack, index) => partOf(pack, PACK_COLOURS[index])),
    ...(rest.length > 0 ? [{ label: plural(rest.length, 'other pack'), columns, colour: 'bg-ink' }] : []),
    ...listed
      .filter(({ isPack }) => !isPack)
      .map((group) => partOf(group, group.name === YOURS ? 'bg-accent' : 'bg-slate')),
  ];
}

export function BudgetBar({ listing }: { listing: ListingTotals }): ReactElement {
  const { budget, used, wanted, usedByScope } = listing;
  const { byPack } = useUrlState();
  const setUrlState = useSetUrlState();
  const { data: shares } = useRead('pack-shares', {}, { enabled: byPack === true });
  const scale = Math.max(wanted, budget.columns, 1);
  const share = (columns: number): string => `${(100 * Math.max(0, columns)) / scale}%`;
  const parts = [
    ...(byPack && shares
      ? partsByPack(shares)
      : usedByScope.map(({ scope, columns }) => ({
          label: SCOPE_LABELS[scope],
          columns,
          colour: SCOPE_COLOURS[scope],
        }))),
    ...(wanted > used ? [{ label: 'Dropped', columns: wanted - used, colour: 'hatched' }] : []),
  ];
  const origin = budget.isFixed
    ? 'fixed by SLASH_COMMAND_TOOL_CHAR_BUDGET'
    : `${percent(budget.fraction)} of ${count(budget.contextTokens)} tokens, at ${budget.charactersPerToken} characters each`;

  return (
    <section aria-label="Budget" className="space-y-2 border-b px-5 pb-3">
      <p className="flex flex-wrap justify-between gap-x-4 text-soft">
        <span>
          <strong className="font-semibold text-ink">{count(wanted)} characters wanted</strong>, {count(used)} sent (≈{' '}
          {count(estimateTokens(used, budget))} tokens a turn)
        </span>
        <span>
          <strong className="font-semibold text-ink">Budget {count(budget.columns)}</strong>: {origin}
        </span>
      </p>
      <div className="relative flex h-6 rounded-md bg-quiet-wash" aria-hidden>
        {parts.map(({ label, columns, colour }) => (
          <div
            key={label}
            title={label}
            style={{ width: share(columns) }}
            className={`min-w-1 rounded border-page border-r-2 ${colour}`}
          />
        ))}
        <div style={{ left: share(budget.columns) }} className="absolute -inset-y-1 -ml-0.5 w-0.5 bg-ink" />
      </div>
      <ul className="flex flex-wrap gap-x-4 text-soft text-xs">
        {parts.map(({ label, columns, colour }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={`size-2.5 rounded-sm ${colour}`} /> {label}{' '}
            <span className="text-ink tabular-nums">{count(columns)}</span>
          </li>
        ))}
        <li className="ml-auto">
          <label className="flex cursor-pointer items-center gap-1.5">
            <input
              type="checkbox"
              checked={byPack ?? false}
              onChange={() => setUrlState({ byPack: !byPack || undefined })}
            />
            By pack
          </label>
        </li>
      </ul>
    </section>
  );
}
