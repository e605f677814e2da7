import {
  count,
  type PackShare,
  SCOPE_LABELS,
  SCOPES,
  STATUS_LABELS,
  STATUSES,
  visibleLine,
} from '@skillscope/core/presentation';
import { Search } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview } from '../../api/use-read.ts';
import { ToggleButton } from '../../ui/buttons.tsx';
import { screenGrid } from '../../ui/keyboard.ts';
import { MultiSelectMenu } from '../../ui/menu.tsx';

export function Toolbar({ summary, shares }: { summary: string; shares: PackShare[] }): ReactElement {
  const { byScope, byStatus, neverUsed: neverUsedTotal, onlyTyped: onlyTypedTotal } = useOverview();
  const { scopes = [], statuses = [], packs = [], neverUsed, onlyTyped } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <div className="flex flex-wrap gap-2 px-5 pb-2">
      <SearchBox summary={summary} />
      <MultiSelectMenu
        button="Scope"
        options={SCOPES.filter((scope) => byScope[scope] || scopes.includes(scope)).map((value) => ({
          value,
          label: SCOPE_LABELS[value],
          hint: count(byScope[value] ?? 0),
        }))}
        chosen={scopes}
        onChange={(chosen) => setUrlState({ scopes: chosen.length > 0 ? chosen : undefined })}
      />
      <MultiSelectMenu
        button="Pack"
        // A pack in the URL stays on offer when it is gone, so that it can be unticked.
        options={[...new Set([...shares.map(({ name }) => name), ...packs])].map((value) => ({
          value,
          label: visibleLine(value),
          hint: count(shares.find(({ name }) => name === value)?.skills ?? 0),
        }))}
        chosen={packs}
        onChange={(chosen) => setUrlState({ packs: chosen.length > 0 ? chosen : undefined })}
      />
      <MultiSelectMenu
        button="Status"
        options={STATUSES.map((value) => ({
          value,
          label: STATUS_LABELS[value].text,
          hint: count(byStatus[value] ?? 0),
        }))}
        chosen={statuses}
        onChange={(chosen) => setUrlState({ statuses: chosen.length > 0 ? chosen : undefined })}
      />
      <ToggleButton
        isOn={neverUsed}
        title="No use is recorded on this machine"
        onClick={() => setUrlState({ neverUsed: !neverUsed || undefined, onlyTyped: undefined })}
      >
        Never used <span className="font-normal text-soft">{count(neverUsedTotal)}</span>
      </ToggleButton>
      <ToggleButton
        isOn={onlyTyped}
        title="In your transcripts, Claude never chose it by itself"
        onClick={() => setUrlState({ onlyTyped: !onlyTyped || undefined, neverUsed: undefined })}
      >
        Only ever typed <span className="font-normal text-soft">{count(onlyTypedTotal)}</span>
      </ToggleButton>
    </div>
  );
}

const afterPaint = (work: () => void): void => void requestAnimationFrame(() => setTimeout(work));

/** The input is uncontrolled, so that typing never waits for the URL or is overwritten by it. */
function SearchBox({ summary }: { summary: string }): ReactElement {
  const { search = '' } = useUrlState();
  const setUrlState = useSetUrlState();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = search;
  }, [search]);

  return (
    <label className="flex h-8 min-w-56 flex-1 items-center gap-2 rounded-lg border px-2.5 text-soft outline-accent -outline-offset-1 focus-within:outline-2">
      <Search size={14} aria-hidden />
      <input
        ref={input}
        id="search"
        type="search"
        aria-label="Search skills"
        placeholder="Search names, text, paths and packs   /"
        autoComplete="off"
        maxLength={1000}
        onChange={({ target }) => afterPaint(() => setUrlState({ search: target.value || undefined }))}
        onKeyDown={({ key }) => ['ArrowDown', 'Enter'].includes(key) && screenGrid()?.focus()}
        className="min-w-0 flex-1 text-ink outline-none placeholder:text-soft"
      />
      <span className="text-xs tabular-nums">{summary}</span>
    </label>
  );
}
