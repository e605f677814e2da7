import { count, OVERLAP_LABELS, type OverlapSide, visible } from '@skillscope/core/presentation';
import { Link } from '@tanstack/react-router';
import { type ReactElement, useState } from 'react';
import { MarkedText } from '../activation/marked-text.tsx';
import { SkillTitle } from '../activation/skill-title.tsx';
import { useOverview, useRead } from '../api/use-read.ts';
import { StateControl } from '../editing/state-control.tsx';
import { Badge } from '../ui/badge.tsx';
import { Message } from '../ui/message.tsx';
import { ScreenHeading } from '../ui/screen-heading.tsx';
import { scenarioOf, type UrlState } from '../url-state.ts';

const PAGE = 25;

export function Overlaps(): ReactElement {
  const { dropped } = useOverview().listing;
  const [offset, setOffset] = useState(0);
  const { data: page, error } = useRead('overlaps', { offset, limit: PAGE });
  // Settling the last pairs of the last page leaves it empty.
  if (page?.offset === offset && offset > 0 && page.items.length === 0) setOffset(offset - PAGE);
  const left = page ? page.total - page.offset - page.items.length : 0;
  return (
    <>
      <ScreenHeading
        title={page?.headline ?? 'Which skills compete for the same requests?'}
        lead={`An estimate from the words that Claude gets. Reword one of a pair, or switch it off.${dropped > 0 ? ` Dropped descriptions (${count(dropped)}) are not compared.` : ''}`}
      />
      {!page && <p className="px-5 text-soft">{error ? visible(error.message) : 'Comparing descriptions…'}</p>}
      {page?.total === 0 && (
        <Message title="Nothing to list">
          <p>Skillscope compared the names and descriptions in the listing that Claude gets here.</p>
        </Message>
      )}
      <div key={page?.offset} className="min-h-0 flex-1 space-y-2 overflow-y-auto px-5 pb-5">
        <ul aria-label="Overlaps" className="space-y-2">
          {page?.items.map(({ kind, sides }) => (
            <li key={sides.map(({ skill }) => skill.id).join('\n')} className="card space-y-1.5 px-3 py-2.5">
              <Badge {...OVERLAP_LABELS[kind]} />
              <div className="grid @2xl/screen:grid-cols-2 gap-x-6 gap-y-3">
                {sides.map((side) => (
                  <Side key={side.skill.id} side={side} />
                ))}
              </div>
            </li>
          ))}
        </ul>
        <div className="flex gap-2">
          {offset > 0 && (
            <button type="button" className="button" onClick={() => setOffset(offset - PAGE)}>
              Back
            </button>
          )}
          {left > 0 && (
            <button type="button" className="button" onClick={() => setOffset(offset + PAGE)}>
              {count(left)} more
            </button>
          )}
        </div>
      </div>
    </>
  );
}

function Side({ side: { skill, text, isEditable } }: { side: OverlapSide }): ReactElement {
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <SkillTitle skill={skill} />
      {text.length > 0 ? <MarkedText pieces={text} /> : <p className="text-soft">Claude gets its name alone.</p>}
      <div className="mt-auto flex items-center gap-3 pt-1">
        <StateControl skill={skill} isTabStop />
        {isEditable && (
          <Link to="/edit" search={(state: UrlState) => ({ ...scenarioOf(state), edit: skill.id })} className="button">
            Edit
          </Link>
        )}
      </div>
    </div>
  );
}
