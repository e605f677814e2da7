import { type FileDifference, type TrustItem, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { DiffLines } from '../../ui/diff-lines.tsx';
import { Section } from '../../ui/layout.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { TrustList } from './effects.tsx';

interface Props {
  newRights: Pick<TrustItem, 'name' | 'file' | 'groups'>[];
  descriptions: { name: string; before: string | null; after: string | null }[];
}

/** When a skill is chosen and what it may do. These come before the diff, where they would be overlooked. */
export function KeyDifferences({ newRights, descriptions }: Props): ReactElement {
  return (
    <>
      {newRights.length > 0 && (
        <Section title="New rights to run things">
          <TrustList items={newRights} />
        </Section>
      )}
      {descriptions.length > 0 && (
        <Section title="Changed descriptions">
          <ShortList items={descriptions}>
            {({ name, before, after }) => (
              <>
                <p className="mb-1 skill-name">{visibleLine(name)}</p>
                <DiffLines lines={[before === null ? [] : `-${before}`, after === null ? [] : `+${after}`].flat()} />
              </>
            )}
          </ShortList>
        </Section>
      )}
    </>
  );
}

type File = Pick<FileDifference, 'path' | 'change'> & Partial<FileDifference>;

export function FileDifferences({ files }: { files: File[] }): ReactElement | undefined {
  if (files.length === 0) return undefined;
  return (
    <Section title="Diff">
      <ShortList items={files}>
        {({ path, change, note, lines = [] }) => (
          <>
            <p className="mb-1 text-xs">
              <span className="font-bold font-mono">{visibleLine(path)}</span>{' '}
              <span className="text-soft">{note ? `${change}, ${note}` : change}</span>
            </p>
            <DiffLines lines={lines.map((line) => line.replaceAll('\t', '  '))} />
          </>
        )}
      </ShortList>
    </Section>
  );
}
