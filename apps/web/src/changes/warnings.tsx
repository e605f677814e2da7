import { describeRuns, type Intent, type Note, type Preview, plural, visible } from '@skillscope/core/presentation';
import type { ReactElement, Ref } from 'react';
import { FilePath } from '../ui/file-path.tsx';
import { Section } from '../ui/layout.tsx';
import { OfferButton } from './offer-button.tsx';

const MAX_NAMES_SHOWN = 30;

type Warning = Note & { files: string[] };

export const warningsOf = ({ elsewhere, ties, notes }: Preview, short: (path: string) => string): Warning[] => [
  ...notes.flatMap((note) => (note.isOutcome ? [] : { ...note, files: [] })),
  ...ties,
  ...elsewhere.slice(0, MAX_NAMES_SHOWN).map(({ name, after, projects }) => ({
    text: `In ${plural(projects.length, 'other project')}, /${name} then ${describeRuns(after, short)}.`,
    files: projects,
  })),
];

interface Props {
  warnings: Warning[];
  ref?: Ref<HTMLUListElement>;
  /** Without it, a warning's offer is not shown. */
  onPick?(intent: Intent): void;
}

export function Warnings({ warnings, ref, onPick }: Props): ReactElement | undefined {
  if (warnings.length === 0) return undefined;
  return (
    <Section title="Before you apply">
      <ul ref={ref} className="card wrap-anywhere scroll-my-16 divide-y overflow-hidden">
        {warnings.map(({ text, offer, files }) => (
          <li key={text + files[0]} className="bg-warn-wash px-3 py-2 text-warn">
            {visible(text)} {onPick && <OfferButton offer={offer} onPick={onPick} />}
            {files.slice(0, 10).map((file) => (
              <div key={file}>
                <FilePath file={file} />
              </div>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function AgentOutcomes({ notes }: { notes: Note[] }): ReactElement | undefined {
  const outcomes = notes.filter(({ isOutcome }) => isOutcome);
  if (outcomes.length === 0) return undefined;
  return (
    <Section title="Other agents">
      <ul className="card wrap-anywhere divide-y *:px-3 *:py-2">
        {outcomes.map(({ text }) => (
          <li key={text}>{visible(text)}</li>
        ))}
      </ul>
    </Section>
  );
}
