import {
  CUT_LABELS,
  type Cut,
  count,
  describeKept,
  describeRaise,
  type FitProposal,
  STATE_LABELS,
  visibleLine,
} from '@skillscope/core/presentation';
import { ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { LayerPicker } from '../../changes/pickers.tsx';
import { PreviewPanel } from '../../changes/preview-panel.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { Badge } from '../../ui/badge.tsx';
import { ToggleButton } from '../../ui/buttons.tsx';
import { Section } from '../../ui/layout.tsx';
import { ErrorText } from '../../ui/messages.tsx';
import { Pane } from '../../ui/pane.tsx';

export default function FitPane(): ReactElement {
  const { layer } = useChanges();
  const { data: proposal, error } = useRead('fit', { layer });
  const setUrlState = useSetUrlState();
  const { byPack } = useUrlState();
  const close = (): void => setUrlState({ fit: undefined });
  return (
    <Pane label="Fit to budget" onClose={close}>
      <div>
        <h2 className="font-semibold text-base">Fit to budget</h2>
        <p className="text-soft">
          {proposal ? `${proposal.headline}.` : !error && 'Reading your transcripts, to see what is in use…'}
        </p>
      </div>
      <ErrorText error={error} />
      <div className="flex flex-wrap gap-2">
        <LayerPicker />
        <ToggleButton isOn={byPack} onClick={() => setUrlState({ byPack: !byPack || undefined })}>
          By pack
        </ToggleButton>
      </div>
      {proposal && (proposal.cuts.length > 0 || proposal.raise) && <Plan proposal={proposal} onApplied={close} />}
    </Pane>
  );
}

function Plan({ proposal, onApplied }: { proposal: FitProposal; onApplied(): void }): ReactElement {
  const { layer } = useChanges();
  const { cuts, raise, raiseInstead } = proposal;
  const { byPack } = useUrlState();
  const titleOf = ({ kind, pack }: Cut): string => (byPack ? visibleLine(pack) : CUT_LABELS[kind]);
  const [unchecked, setUnchecked] = useState<ReadonlySet<string>>(new Set());
  const [raises, setRaises] = useState(true);
  const [prefersRaising, setPrefersRaising] = useState(false);
  const instead = prefersRaising ? raiseInstead : null;
  const isChecked = ({ name }: Cut): boolean => !instead && !unchecked.has(name);
  const fraction = (instead ?? (raises ? raise : null))?.fraction ?? null;
  const checked = cuts.filter(isChecked).map(({ name, state }) => ({ name, state }));

  function check(chosen: Cut[], isOn: boolean): void {
    const next = new Set(cuts.filter((cut) => !isChecked(cut)).map(({ name }) => name));
    for (const { name } of chosen) next[isOn ? 'delete' : 'add'](name);
    setUnchecked(next);
    setPrefersRaising(false);
  }

  return (
    <>
      <Section title="Proposed">
        <div className="card divide-y">
          {[...new Set(cuts.map(titleOf))].map((title) => (
            <Group
              key={title}
              title={title}
              cuts={cuts.filter((cut) => titleOf(cut) === title)}
              isChecked={isChecked}
              onCheck={check}
            />
          ))}
          {raise && (
            <Checkbox
              text={`Raise ${describeRaise(raise)}`}
              isOn={raises && !instead}
              onChange={(isOn) => {
                setRaises(isOn);
                setPrefersRaising(false);
              }}
            />
          )}
          {raiseInstead && (
            <Checkbox
              text={`Or cut nothing, and raise ${describeRaise(raiseInstead)}`}
              isOn={prefersRaising}
              onChange={setPrefersRaising}
            />
          )}
        </div>
        <p className="text-soft text-xs">{describeKept(proposal)}</p>
      </Section>
      {(checked.length > 0 || fraction !== null) && (
        <PreviewPanel intent={{ type: 'fit', layer, cuts: checked, fraction }} onApplied={onApplied} />
      )}
    </>
  );
}

function Checkbox({
  text,
  isOn,
  onChange,
}: {
  text: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): ReactElement {
  return (
    <label className="flex cursor-pointer items-center gap-2.5 px-3 py-2">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {text}
    </label>
  );
}

interface GroupProps {
  title: string;
  cuts: Cut[];
  isChecked(cut: Cut): boolean;
  onCheck(cuts: Cut[], isOn: boolean): void;
}

function Group({ title, cuts, isChecked, onCheck }: GroupProps): ReactElement {
  const [isOpen, setOpen] = useState(cuts.length <= 5);
  const checked = cuts.filter(isChecked);
  // A pack's skills can get different states.
  const states = [...new Set(cuts.map(({ state }) => state))].map((state) => STATE_LABELS[state]);
  return (
    <div className="px-3 py-2">
      <div className="flex items-center gap-2.5">
        <input
          type="checkbox"
          aria-label={`${title}: set all to ${states.map(({ long }) => long).join(' or ')}`}
          checked={checked.length === cuts.length}
          ref={(box) => {
            if (box) box.indeterminate = checked.length > 0 && checked.length < cuts.length;
          }}
          onChange={({ target }) => onCheck(cuts, target.checked)}
        />
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex min-h-6 flex-1 items-center gap-1 text-left font-medium"
        >
          <span className="wrap-anywhere">{title}</span>{' '}
          <span className="font-normal text-soft">{count(cuts.length)}</span>
          <ChevronRight size={13} className={`text-soft ${isOpen ? 'rotate-90' : ''}`} aria-hidden />
        </button>
        {states.map(({ short, meaning }) => (
          <span key={short} title={meaning} className="shrink-0">
            <Badge text={short} tone="info" />
          </span>
        ))}
        <span title="Characters saved" className="min-w-9 text-right tabular-nums">
          −{count(checked.reduce((sum, { saves }) => sum + saves, 0))}
        </span>
      </div>
      {isOpen && (
        <div className="max-h-60 overflow-y-auto pl-6.5">
          {cuts.map((cut) => (
            <label key={cut.name} className="flex h-7 cursor-pointer items-center gap-2.5 text-xs">
              <input
                type="checkbox"
                checked={isChecked(cut)}
                onChange={({ target }) => onCheck([cut], target.checked)}
              />
              <span className="flex-1 truncate font-mono">{visibleLine(cut.name)}</span>
              {states.length > 1 && <span className="text-soft">{STATE_LABELS[cut.state].short}</span>}
              <span className="text-soft tabular-nums">−{count(cut.saves)}</span>
            </label>
          ))}
        </div>
      )}
    </div>
  );
}
