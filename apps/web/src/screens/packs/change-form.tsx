import { describeListingEffect, plural } from '@skillscope/core/presentation';
import type { PackPreview } from '@skillscope/server/api';
import type { ReactElement, ReactNode } from 'react';
import { Operations } from '../../changes/operations.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { ErrorText } from '../../ui/messages.tsx';
import type { OnDone, Step } from './steps.ts';
import type { Previewed } from './use-pack-preview.ts';

const MAX_FILES_SHOWN = 100;

export const FORM = 'flex flex-col gap-4';
export const FOOTER = 'sticky -bottom-5 -mb-5 space-y-2 border-t bg-pane py-3';

interface Props {
  previewed: Previewed;
  /** What the button says. */
  action: string;
  /** The steps that follow, with a sentence that announces them. */
  next?: { steps: Step[]; text: string };
  onDone: OnDone;
  children: ReactNode;
}

/** The button stays in view while these may be scrolled out of it. */
function cautionsOf({ skills, clashes, findings, trust, notes, ties, elsewhere }: PackPreview): string {
  const totals: [number, string, string?][] = [
    [skills.filter(({ outcome }) => outcome === 'taken').length, 'taken name'],
    [notes.filter(({ isOutcome }) => !isOutcome).length + ties.length + elsewhere.length, 'warning'],
    [clashes.length, 'name clashes', 'names clash'],
    [findings.length, 'finding'],
    [trust.length, 'can run things', 'can run things'],
  ];
  return totals.flatMap(([total, one, many]) => (total > 0 ? plural(total, one, many) : [])).join(' · ');
}

/** The choices and the preview of a change of packs, with a button that applies exactly what is shown. */
export function ChangeForm({ previewed, action, next, onDone, children }: Props): ReactElement {
  const { send, isReadOnly } = useChanges();
  const { intent, preview, error, isReady, confirm } = previewed;
  const operations = preview && !error ? preview.operations : [];
  const steps = next?.steps ?? [];
  const onlyContinues = operations.length === 0 && steps.length > 0;
  const canSubmit = isReady && !isReadOnly && (operations.length > 0 || onlyContinues);

  function submit(): void {
    if (!canSubmit || !preview) return;
    if (onlyContinues) onDone({ next: steps });
    else send(intent, { previewed: preview.fingerprint, onDone: () => onDone({ done: preview.summary, next: steps }) });
  }

  return (
    <form
      className={FORM}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {children}
      {operations.length > 0 && (
        <details className="space-y-1.5">
          <summary className="font-semibold text-soft text-xs leading-6">
            {plural(operations.length, 'change')} to files
            {operations.length > MAX_FILES_SHOWN && `, of which the first ${MAX_FILES_SHOWN} are listed`}
          </summary>
          <Operations operations={operations.slice(0, MAX_FILES_SHOWN)} />
        </details>
      )}
      <div className={FOOTER}>
        <ErrorText error={error}>
          {error?.confirmPath && (
            <button type="button" className="link font-medium" onClick={() => confirm(error.confirmPath)}>
              Write there all the same
            </button>
          )}
        </ErrorText>
        <p className="flex items-center gap-3 text-soft">
          <button type="submit" className="button primary" disabled={!canSubmit}>
            {onlyContinues ? 'Continue' : action}
          </button>
          <span>
            {!preview && !error && 'Working out what it would do…'}
            {preview &&
              operations.length > 0 &&
              `Listing: ${describeListingEffect(preview.listing)}. It can be undone.`}
            {preview && !error && operations.length === 0 && !onlyContinues && 'There is nothing to change.'}{' '}
            {steps.length > 0 && next?.text}
            {preview && !error && <span className="block font-medium text-warn">{cautionsOf(preview)}</span>}
          </span>
        </p>
      </div>
    </form>
  );
}
