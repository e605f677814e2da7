import { count, type ListingLine, plural } from '@skillscope/core/presentation';
import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { read } from '../../api/client.ts';
import { useScenario, useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview, useRead } from '../../api/use-read.ts';
import { RoutingText } from '../../shared/routing-text.tsx';
import { useCycleState } from '../../shared/state-control.tsx';
import { Badge } from '../../ui/badge.tsx';
import { ToggleButton } from '../../ui/buttons.tsx';
import { ScreenHeading, ScrollArea } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Cell, useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';
import { BudgetBar } from './budget-bar.tsx';
import { FilesInPlay } from './files-in-play.tsx';
import { Verification } from './verification.tsx';

export function Entries(): ReactElement {
  const { listing } = useOverview();
  const { skill: selected, markedOnly, touch, fit } = useUrlState();
  const setUrlState = useSetUrlState();
  const cycleState = useCycleState();
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error } = useRead('listing', { ...range, markedOnly });
  const later = listing.later > 0 ? `, and ${count(listing.later)} more once the files in play are read` : '';

  return (
    <>
      <ScreenHeading
        title={listing.headline}
        lead={`Claude gets these ${plural(listing.entries, 'entry', 'entries')}${later}. What is struck through is not sent.`}
      >
        <ToggleButton
          isOn={markedOnly}
          title="Show only the entries that are cut, dropped or otherwise marked"
          onClick={() => setUrlState({ markedOnly: !markedOnly || undefined })}
        >
          Marked only
        </ToggleButton>
        <FilesInPlay />
        <CopyButton />
        {listing.dropped > 0 && (
          <button
            type="button"
            className={`button ${fit ? '' : 'primary'}`}
            onClick={() => setUrlState({ fit: true, skill: undefined })}
          >
            Fit to budget
          </button>
        )}
      </ScreenHeading>
      <Verification />
      <BudgetBar listing={listing} />
      {page && touch && <LaterEntries lines={page.later} />}
      <VirtualGrid
        label="Listing"
        page={page}
        error={error}
        empty={<Message title={markedOnly ? 'No entry is cut, dropped or otherwise marked' : 'The listing is empty'} />}
        onScrolledTo={onScrolledTo}
        rowHeight={56}
        rowClass="flex items-start gap-4 px-5 py-2"
        keyOf={({ skill }) => skill.id}
        isSelected={({ skill }) => skill.id === selected}
        onSelect={({ skill }) => setUrlState({ skill: skill.id })}
        onKey={(key, { skill }) => cycleState(key, skill)}
      >
        {(line) => <LineCells line={line} />}
      </VirtualGrid>
    </>
  );
}

function LineCells({ line: { skill, label, segments, mark } }: { line: ListingLine }): ReactElement {
  const hasBuiltInText =
    skill.kind === 'built-in' && !skill.description && (skill.status === 'full' || skill.status === 'cut');
  return (
    <>
      <Cell className="flex-1">
        <RoutingText label={label} segments={segments} />
        {hasBuiltInText && (
          <span className="ml-2 text-soft text-xs">built-in text, {count(skill.columns)} characters with its name</span>
        )}
      </Cell>
      <Cell className="flex shrink-0 gap-1">{mark && <Badge {...mark} />}</Cell>
    </>
  );
}

/** These entries are above the long list, so that naming a file shows its effect without scrolling. */
function LaterEntries({ lines }: { lines: ListingLine[] }): ReactElement {
  const title = 'Added once the files in play are read';
  return (
    <ScrollArea aria-label={title} className="max-h-52 shrink-0 space-y-1.5 border-b bg-pane px-5 py-3">
      <h2 className="font-semibold text-soft text-xs">{title}, with a budget of their own</h2>
      {lines.length === 0 && <p className="text-soft">No skill covers these files.</p>}
      {lines.map(({ skill, label, segments, mark }) => (
        <p key={skill.id + label}>
          <RoutingText label={label} segments={segments} /> {mark && <Badge {...mark} />}
        </p>
      ))}
    </ScrollArea>
  );
}

function CopyButton(): ReactElement {
  const scenario = useScenario();
  const copy = useMutation({
    mutationFn: async () => navigator.clipboard.writeText((await read('listing-text', scenario)).text),
  });
  const Icon = copy.isSuccess ? Check : Copy;
  return (
    <button type="button" className="button" onClick={() => copy.mutate()} onBlur={copy.reset}>
      <Icon size={14} aria-hidden /> {copy.isError ? 'Not copied' : copy.isSuccess ? 'Copied' : 'Copy text'}
    </button>
  );
}
