import {
  count,
  type PackShare,
  SCOPE_LABELS,
  SCOPES,
  STATUS_LABELS,
  STATUSES,
  visibleLine,
} from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview } from '../../api/use-read.ts';
import { ToggleButton } from '../../ui/buttons.tsx';
import { MultiSelectMenu } from '../../ui/menu.tsx';
import { SearchBox } from '../../ui/search-box.tsx';

export function Toolbar({ summary, shares }: { summary: string; shares: PackShare[] }): ReactElement {
  const { byScope, byStatus, neverUsed: neverUsedTotal, onlyTyped: onlyTypedTotal } = useOverview();
  const { scopes = [], statuses = [], packs = [], neverUsed, onlyTyped } = useUrlState();
  const setUrlState = useSetUrlState();
  return (
    <div className="flex flex-wrap gap-2 px-5 pb-2">
      <SearchBox hint="Search names, text, paths and packs" summary={summary} />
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
