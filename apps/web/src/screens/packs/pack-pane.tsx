import { count, plural, STATE_LABELS, STATES, STATUS_LABELS, visibleLine, YOURS } from '@skillscope/core/presentation';
import type { Reads } from '@skillscope/server/api';
import { Link } from '@tanstack/react-router';
import type { ReactElement } from 'react';
import { inScenario, useSetUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { LayerPicker } from '../../changes/pickers.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { Badge } from '../../ui/badge.tsx';
import { Section } from '../../ui/layout.tsx';
import { ErrorText } from '../../ui/messages.tsx';
import { Pane } from '../../ui/pane.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { CanRun } from './effects.tsx';
import { Origin, shareOf } from './pack-row.tsx';
import type { Step } from './steps.ts';

type Pack = NonNullable<Reads['pack']['reply']>;

export function PackPane({ name, onStart }: { name: string; onStart(step: Step): void }): ReactElement {
  const { data: pack, error } = useRead('pack', { name });
  const setUrlState = useSetUrlState();
  return (
    <Pane label="Pack" subject={name} onClose={() => setUrlState({ pack: undefined })}>
      <ErrorText error={error} />
      {name === YOURS ? (
        <div className="space-y-2">
          <h2 className="font-semibold text-base">{YOURS}</h2>
          <p className="text-soft">No plugin, lock file or git clone names a source for these skills.</p>
          <ShowSkills name={name} />
        </div>
      ) : (
        pack === null && <p className="pr-8 text-soft">This pack is not there any more.</p>
      )}
      {pack && name !== YOURS && <Sections key={pack.name} pack={pack} onStart={onStart} />}
    </Pane>
  );
}

function Sections({ pack, onStart }: { pack: Pack; onStart(step: Step): void }): ReactElement {
  const { isReadOnly } = useChanges();
  const { name, skills, missing, behind, columns, share, dropped, returnWithout, uses, usedSkills } = pack;
  const action = (label: string, step: Step): ReactElement => (
    <button type="button" className="button" disabled={isReadOnly} onClick={() => onStart(step)}>
      {label}…
    </button>
  );
  const stepFor = (kind: 'update' | 'remove'): Step =>
    pack.isFromMarketplace ? { kind: 'plugins', wanted: { action: kind, plugins: [name] } } : { kind, pack: name };
  const unknown = new Set(skills.flatMap(({ unknownBecause }) => unknownBecause ?? []));
  return (
    <>
      <div className="wrap-anywhere space-y-1">
        <div className="flex flex-wrap items-center gap-2 pr-8">
          <h2 className="font-medium font-mono text-base">{visibleLine(name)}</h2>
          {pack.marks.map((mark) => (
            <Badge key={mark.text} {...mark} />
          ))}
        </div>
        <p className="text-soft">
          <Origin {...pack} />
        </p>
        <div className="flex flex-wrap gap-2 pt-2">
          {action('Update', stepFor('update'))}
          {action('Remove', stepFor('remove'))}
          <ShowSkills name={name} />
        </div>
      </div>
      {behind && <p className="wrap-anywhere rounded-lg bg-warn-wash px-3 py-2 text-warn">{visibleLine(behind)}</p>}
      {missing.length > 0 && (
        <Section title="Missing">
          <ShortList items={missing} limit={5}>
            {(one) => (
              <>
                <span className="skill-name">{visibleLine(one.name)}</span>{' '}
                <span className="text-soft">{one.cause}</span>
              </>
            )}
          </ShortList>
          {action('Restore what is missing', { kind: 'sync' })}
        </Section>
      )}
      {skills.length > 0 && (
        <>
          <Section title="What it costs">
            <ul className="card divide-y *:px-3 *:py-2">
              <li>
                {plural(columns, 'character')}, {shareOf(share)} of the listing
                {dropped > 0 && `. ${count(dropped)} of its own descriptions ${dropped === 1 ? 'is' : 'are'} dropped`}
              </li>
              <li>Without it, {plural(returnWithout, 'other description returns', 'other descriptions return')}</li>
              <li>
                {uses === null
                  ? 'Its use is unknown'
                  : `${plural(uses, 'use')}. Skills used: ${count(usedSkills)} of ${count(skills.length)}`}
              </li>
            </ul>
          </Section>
          {!isReadOnly && <States pack={pack} />}
          <Section title="Skills">
            <ShortList items={skills.toSorted((a, b) => Number(b.modified) - Number(a.modified))}>
              {(skill) => (
                <span className="flex items-center gap-2">
                  <Link
                    to="/"
                    search={inScenario({ packs: [name], skill: skill.id })}
                    className="link mr-auto skill-name"
                  >
                    {visibleLine(skill.name)}
                  </Link>
                  <span className="flex shrink-0 gap-1">
                    {skill.modified && <Badge text="Edited" tone="info" />}
                    <Badge {...STATUS_LABELS[skill.status]} />
                  </span>
                </span>
              )}
            </ShortList>
            {[...unknown].slice(0, 5).map((because) => (
              <p key={because} className="wrap-anywhere text-soft text-xs">
                {visibleLine(because)}
              </p>
            ))}
          </Section>
        </>
      )}
      {(skills.length > 0 || pack.trust.length > 0) && <CanRun items={pack.trust} />}
    </>
  );
}

function ShowSkills({ name }: { name: string }): ReactElement {
  return (
    <Link to="/" search={inScenario({ packs: [name] })} className="button">
      Show its skills
    </Link>
  );
}

/** A plugin is only ever switched whole, on or off. */
function States({ pack: { name, kind, skills } }: { pack: Pack }): ReactElement {
  const { send, layer } = useChanges();
  const states = kind === 'plugin' ? (['on', 'off'] as const) : STATES;
  return (
    <Section title={kind === 'plugin' ? 'Switch the plugin' : 'Set all of its skills'}>
      <div className="flex flex-wrap gap-2">
        {[...states, 'inherit' as const].map((state) => (
          <button
            key={state}
            type="button"
            className="button"
            aria-pressed={state === 'inherit' ? undefined : skills.every((skill) => skill.state === state)}
            onClick={() =>
              send(
                kind === 'plugin' && (state === 'on' || state === 'off' || state === 'inherit')
                  ? { type: 'set-plugin', plugin: name, state, layer }
                  : { type: 'set-pack-state', pack: name, state, layer },
              )
            }
          >
            {state === 'inherit' ? 'Inherit' : STATE_LABELS[state].short}
          </button>
        ))}
        <LayerPicker />
      </div>
    </Section>
  );
}
