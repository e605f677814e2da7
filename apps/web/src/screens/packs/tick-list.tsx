import { count, visibleLine } from '@skillscope/core/presentation';
import { type KeyboardEvent, type ReactElement, type ReactNode, useState } from 'react';
import { Section } from '../../ui/layout.tsx';

const MIN_TO_FILTER = 9;

interface Named {
  name: string;
  description: string;
}

export interface Ticks {
  names: ReadonlySet<string>;
  filter: string;
}

const matching = <Skill extends Named>(skills: Skill[], filter: string): Skill[] =>
  skills.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );

/** A tick that the filter hides does not count. */
export const chosenIn = (skills: Named[], { names, filter }: Ticks): string[] =>
  matching(skills, filter).flatMap(({ name }) => (names.has(name) ? name : []));

interface Props<Skill> {
  title: string;
  skills: Skill[];
  ticks: Ticks;
  onChange(ticks: Ticks): void;
  /** What shows under a ticked skill. */
  children?(skill: Skill): ReactNode;
}

/** The boxes are one tab stop, and the arrow keys move among them, since a source can have hundreds. */
export function TickList<Skill extends Named>({
  title,
  skills,
  ticks,
  onChange,
  children,
}: Props<Skill>): ReactElement {
  const shown = matching(skills, ticks.filter);
  const chosen = chosenIn(skills, ticks).length;
  const hidden = ticks.names.size - chosen;
  const [focused, setFocused] = useState<string>();
  const tabStop = shown.find(({ name }) => name === focused) ?? shown[0];

  function tick(some: Skill[], isOn: boolean): void {
    const names = new Set(ticks.names);
    for (const { name } of some) names[isOn ? 'add' : 'delete'](name);
    onChange({ ...ticks, names });
  }

  return (
    <Section title={title}>
      <div className="card overflow-hidden">
        <div className="flex min-h-10 items-center gap-3 border-b px-3 py-1">
          <label className="flex flex-1 cursor-pointer items-center gap-2.5 font-medium">
            <input
              type="checkbox"
              checked={chosen > 0 && chosen === shown.length}
              ref={(box) => void (box && Object.assign(box, { indeterminate: chosen > 0 && chosen < shown.length }))}
              onChange={({ target }) => tick(shown, target.checked)}
            />
            {count(chosen)} of {count(shown.length)} ticked
            {hidden > 0 && <span className="font-normal text-warn">{count(hidden)} hidden, and left out</span>}
          </label>
          {skills.length >= MIN_TO_FILTER && (
            <input
              type="search"
              aria-label={`Filter: ${title}`}
              placeholder="Filter"
              value={ticks.filter}
              onChange={({ target }) => onChange({ ...ticks, filter: target.value })}
              // Enter here means "filter", and Escape "clear it": neither may install or close anything.
              onKeyDown={(event) => {
                if (event.key === 'Enter') event.preventDefault();
                if (event.key === 'Escape' && ticks.filter) event.stopPropagation();
              }}
              className="field max-w-52"
            />
          )}
        </div>
        <ul className="max-h-72 divide-y overflow-y-auto">
          {shown.length === 0 && <li className="px-3 py-2 text-soft">No skill matches.</li>}
          {shown.map((skill) => (
            <li key={skill.name} className="px-3 text-xs">
              <label className="flex h-8 cursor-pointer items-center gap-2.5">
                <input
                  type="checkbox"
                  checked={ticks.names.has(skill.name)}
                  tabIndex={skill === tabStop ? 0 : -1}
                  onFocus={() => setFocused(skill.name)}
                  onKeyDown={moveFocus}
                  onChange={({ target }) => tick([skill], target.checked)}
                />
                <span className="max-w-2/3 shrink-0 truncate skill-name">{visibleLine(skill.name)}</span>
                <span title={visibleLine(skill.description)} className="truncate text-soft">
                  {visibleLine(skill.description.replace(/\s+/g, ' ').slice(0, 200))}
                </span>
              </label>
              <div className="wrap-anywhere space-y-1 pb-2 pl-6.5 empty:hidden">
                {ticks.names.has(skill.name) && children?.(skill)}
              </div>
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}

function moveFocus(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const row = event.currentTarget.closest('li');
  (event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling)?.querySelector('input')?.focus();
}
