import {
  describeListingEffect,
  describeRuns,
  type Intent,
  type Preview,
  plural,
  visibleLine,
} from '@skillscope/core/presentation';
import { type ReactElement, useRef, useState } from 'react';
import { usePreview } from '../api/use-preview.ts';
import { useShortPath } from '../ui/file-path.tsx';
import { Section } from '../ui/layout.tsx';
import { ErrorText } from '../ui/messages.tsx';
import { OfferButton } from './offer-button.tsx';
import { Operations } from './operations.tsx';
import { usePending } from './pending.tsx';
import { useChanges } from './use-changes.ts';
import { AgentOutcomes, Warnings, warningsOf } from './warnings.tsx';

const MAX_NAMES_SHOWN = 30;

/** Previews an intent, with a button that applies exactly what is shown. */
export function PreviewPanel({
  intent: given,
  onApplied,
}: {
  intent: Intent;
  onApplied(): void;
}): ReactElement | undefined {
  const { send, isReadOnly } = useChanges();
  const isBusy = usePending().length > 0;
  const [confirmedPath, confirm] = useState<string>();
  const warningList = useRef<HTMLUListElement>(null);
  const short = useShortPath();
  // An offer replaces the intent that it was made for, and lapses when that one changes.
  const [picked, setPicked] = useState<{ offer: Intent; insteadOf: string }>();
  const insteadOf = JSON.stringify(given);
  const pick = (offer: Intent): void => setPicked({ offer, insteadOf });
  const intent = { ...(picked?.insteadOf === insteadOf ? picked.offer : given), confirmedPath };
  const { data: preview, error, isCurrent } = usePreview('preview', intent);
  if (error && !isBusy) {
    return (
      <ErrorText error={error}>
        {error.confirmPath && (
          <button type="button" className="link font-medium" onClick={() => confirm(error.confirmPath)}>
            Write there all the same
          </button>
        )}
        {error.notes?.map(({ text, offer }) => (
          <span key={text} className="mt-1 block empty:hidden">
            <OfferButton offer={offer} onPick={pick} />
          </span>
        ))}
      </ErrorText>
    );
  }
  const warnings = preview ? warningsOf(preview, short) : [];
  return (
    preview && (
      <>
        <AgentOutcomes notes={preview.notes} />
        <Outcome preview={preview} />
        <Warnings ref={warningList} warnings={warnings} onPick={pick} />
        {preview.operations.length > 0 && (
          <Section title="Files">
            <Operations operations={preview.operations} />
          </Section>
        )}
        <p className="sticky -bottom-5 -mb-5 flex items-center gap-3 bg-pane py-3 text-soft">
          <button
            type="button"
            className="button primary"
            disabled={isReadOnly || isBusy || !isCurrent}
            onClick={() => send(intent, { previewed: preview.fingerprint, onDone: onApplied })}
          >
            Apply
          </button>
          {/* The button stays in view while the warnings may be scrolled out of it. */}
          {warnings.length > 0 && (
            <button
              type="button"
              className="font-medium text-warn underline"
              onClick={() => warningList.current?.scrollIntoView({ block: 'nearest' })}
            >
              {plural(warnings.length, 'warning')}
            </button>
          )}
          It can be undone.
        </p>
      </>
    )
  );
}

function Outcome({ preview: { names, listing } }: { preview: Preview }): ReactElement {
  const short = useShortPath();
  return (
    <Section title="Afterwards">
      <ul className="card wrap-anywhere divide-y overflow-hidden">
        <li className="px-3 py-2">
          <span className="font-semibold">Listing:</span> {describeListingEffect(listing)}
        </li>
        {names.slice(0, MAX_NAMES_SHOWN).map(({ name, after }) => (
          <li key={name} className="px-3 py-2">
            <span className="font-bold font-mono text-xs">/{visibleLine(name)}</span>{' '}
            {visibleLine(describeRuns(after, short))}
          </li>
        ))}
        {names.length > MAX_NAMES_SHOWN && (
          <li className="px-3 py-2">And {plural(names.length - MAX_NAMES_SHOWN, 'more name')}</li>
        )}
      </ul>
    </Section>
  );
}
