import {
  count,
  describeClash,
  describeListingEffect,
  type PackEffects,
  type Preview,
  SEVERITY_LABELS,
  TRUST_CAVEAT,
  type TrustItem,
  visibleLine,
} from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { AgentOutcomes, Warnings, warningsOf } from '../../changes/warnings.tsx';
import { FactGroups } from '../../shared/fact-groups.tsx';
import { Badge } from '../../ui/badge.tsx';
import { FilePath, useShortPath } from '../../ui/file-path.tsx';
import { Section } from '../../ui/layout.tsx';
import { ShortList } from '../../ui/short-list.tsx';

const MAX_NAMES_SHOWN = 20;

/** What any change of packs would do to the listing and to names, and what is wrong with the skills that it brings. */
export function Effects({
  preview,
  knowsListing = true,
}: {
  preview: Preview & PackEffects;
  knowsListing?: boolean;
}): ReactElement {
  const short = useShortPath();
  const { listing, dropped, returning, clashes, findings } = preview;
  const droppedOf = (areNew: boolean): string[] => dropped.flatMap(({ name, isNew }) => (isNew === areNew ? name : []));
  return (
    <>
      <Warnings warnings={warningsOf(preview, short)} />
      <AgentOutcomes notes={preview.notes} />
      {knowsListing && (
        <Section title="The listing afterwards">
          <ul className="card wrap-anywhere divide-y *:px-3 *:py-2">
            <li>{describeListingEffect(listing)}</li>
            <Names label="Skills that you have and that lose their description" names={droppedOf(false)} />
            <Names label="New skills that get no description" names={droppedOf(true)} />
            <Names label="Descriptions that return" names={returning} />
          </ul>
        </Section>
      )}
      {clashes.length > 0 && (
        <Section title="Names that clash">
          <ShortList items={clashes}>{(clash) => visibleLine(describeClash(clash, short))}</ShortList>
        </Section>
      )}
      {findings.length > 0 && (
        <Section title="Findings">
          <ShortList items={findings} limit={5}>
            {({ severity, message, file, line }) => (
              <>
                <Badge {...SEVERITY_LABELS[severity]} /> {visibleLine(message)}
                <div className="text-soft">{file && <FilePath file={file} line={line ?? undefined} />}</div>
              </>
            )}
          </ShortList>
        </Section>
      )}
    </>
  );
}

function Names({ label, names }: { label: string; names: string[] }): ReactElement | undefined {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? names : names.slice(0, MAX_NAMES_SHOWN);
  if (names.length === 0) return undefined;
  return (
    <li>
      <p className="font-medium">
        {label} · {count(names.length)}
      </p>
      <span className="font-mono text-xs">{visibleLine(shown.join(', '))}</span>{' '}
      {shown.length < names.length && (
        <button type="button" className="link text-soft" onClick={() => setShowsAll(true)}>
          Show all
        </button>
      )}
    </li>
  );
}

export function CanRun({ items }: { items: TrustItem[] }): ReactElement {
  return (
    <Section title="What it can run">
      {items.length > 0 ? (
        <TrustList items={items} />
      ) : (
        <p className="card px-3 py-2">Skillscope finds nothing more than instructions.</p>
      )}
      <p className="text-soft text-xs">{TRUST_CAVEAT}</p>
    </Section>
  );
}

export function TrustList({ items }: { items: Pick<TrustItem, 'name' | 'file' | 'groups'>[] }): ReactElement {
  return (
    <ShortList items={items}>
      {({ name, file, groups }) => (
        <div className="space-y-1">
          <p className="skill-name">{visibleLine(name)}</p>
          <FactGroups groups={groups} file={file} />
        </div>
      )}
    </ShortList>
  );
}
