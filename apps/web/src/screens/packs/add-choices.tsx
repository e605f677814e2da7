import {
  type AgentId,
  describeOffered,
  type OfferedSkill,
  type OwnScope,
  plural,
  visibleLine,
} from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { ScopePicker } from '../../changes/pickers.tsx';
import { TONE_CLASSES } from '../../ui/badge.tsx';
import { useShortPath } from '../../ui/file-path.tsx';
import { AgentChoice } from './agent-choice.tsx';
import { ChangeForm } from './change-form.tsx';
import { CanRun, Effects } from './effects.tsx';
import type { OnDone } from './steps.ts';
import { chosenIn, TickList, type Ticks } from './tick-list.tsx';
import { usePackPreview } from './use-pack-preview.ts';

/** What to do about a name that is taken. `name` is the new one, for a rename. */
interface IfTaken {
  action: keyof typeof ACTIONS;
  name: string;
}

const ACTIONS = { skip: 'Skip it', rename: 'Rename it', replace: 'Replace mine' };
const NO_ANSWERS: ReadonlyMap<string, IfTaken> = new Map();

interface Props {
  fetched: string;
  scope: OwnScope;
  /** The skills that are ticked at first. By default, all are. */
  only?: string[];
  onDone: OnDone;
}

export function AddChoices({ fetched, scope, only, onDone }: Props): ReactElement {
  const [to, setTo] = useState(scope);
  const [nameOnly, setNameOnly] = useState(false);
  const [agents, setAgents] = useState<AgentId[]>([]);
  const [offered, setOffered] = useState<OfferedSkill[]>();
  const [ticks, setTicks] = useState<Ticks>();
  const [answers, setAnswers] = useState(NO_ANSWERS);

  // Until a box or the filter is touched, the first preview stands.
  const skills = ticks && offered ? chosenIn(offered, ticks) : only;
  const answered = (action: IfTaken['action']): [string, IfTaken][] =>
    [...answers].filter(([name, answer]) => answer.action === action && (skills?.includes(name) ?? true));
  const previewed = usePackPreview({
    type: 'add-pack',
    fetched,
    to,
    skills,
    nameOnly,
    agents: agents.length > 0 ? agents : undefined,
    renames: answered('rename').map(([from, { name }]) => ({ from, to: name })),
    replaces: answered('replace').map(([name]) => name),
  });
  const { preview, error } = previewed;
  if (preview && preview.skills !== offered) setOffered(preview.skills);
  const arriving = offered?.filter(({ outcome }) => outcome === 'install' || outcome === 'replace') ?? [];
  const asFirst = offered?.filter(({ outcome }) => outcome !== 'not-chosen').map(({ name }) => name);

  return (
    <ChangeForm
      previewed={previewed}
      action={arriving.length > 0 ? `Install ${plural(arriving.length, 'skill')}` : 'Install'}
      onDone={onDone}
    >
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <ScopePicker
          verb="Install in"
          scope={to}
          onChange={(chosen) => {
            setTo(chosen);
            // A choice to replace was about the skill in the other place.
            setAnswers(NO_ANSWERS);
          }}
        />
        <AgentChoice chosen={agents} onChange={setAgents} />
        <label className="flex cursor-pointer items-center gap-2">
          <input type="checkbox" checked={nameOnly} onChange={({ target }) => setNameOnly(target.checked)} />
          As name only <span className="text-soft">Leaves room for the descriptions that you have</span>
        </label>
      </div>
      {offered && (
        <TickList
          title="Skills in the source"
          skills={offered}
          ticks={ticks ?? { names: new Set(asFirst), filter: '' }}
          onChange={setTicks}
        >
          {(skill) => (
            <SkillNotes
              skill={skill}
              answer={answers.get(skill.name)}
              onAnswer={(answer) => setAnswers(new Map(answers).set(skill.name, answer))}
            />
          )}
        </TickList>
      )}
      {preview && !error && (arriving.length > 0 || preview.notes.length > 0) && (
        <Effects preview={preview} knowsListing={arriving.length > 0} />
      )}
      {preview && !error && arriving.length > 0 && <CanRun items={preview.trust} />}
    </ChangeForm>
  );
}

interface NotesProps {
  skill: OfferedSkill;
  answer: IfTaken | undefined;
  onAnswer(answer: IfTaken): void;
}

function SkillNotes({ skill, answer, onAnswer }: NotesProps): ReactElement {
  const { name, installAs, outcome, leftOut } = skill;
  const { text, tone } = describeOffered(skill, useShortPath());
  const isPlain = outcome === 'not-chosen' || (outcome === 'install' && installAs === name);
  const current = answer ?? { action: 'skip', name: `${name}-2` };
  return (
    <>
      {!isPlain && <p className={`w-fit rounded-md px-1.5 py-0.5 ${TONE_CLASSES[tone]}`}>{visibleLine(text)}</p>}
      {(outcome === 'taken' || answer) && (
        <div role="radiogroup" aria-label={`The name ${visibleLine(name)} is taken`} className="flex flex-wrap gap-x-4">
          {(['skip', 'rename', 'replace'] as const).map((action) => (
            <label key={action} className="flex h-8 cursor-pointer items-center gap-1.5">
              <input
                type="radio"
                name={`taken ${name}`}
                checked={current.action === action}
                onChange={() => onAnswer({ ...current, action })}
              />
              {ACTIONS[action]}
            </label>
          ))}
          {current.action === 'rename' && (
            <input
              aria-label={`New name for ${visibleLine(name)}`}
              value={current.name}
              onChange={({ target }) => onAnswer({ ...current, name: target.value })}
              spellCheck={false}
              className="field flex-1 basis-40 font-mono"
            />
          )}
        </div>
      )}
      {leftOut.slice(0, 5).map(({ path, because }) => (
        <p key={path} className="text-soft">
          {visibleLine(`${path} is left out: ${because}.`)}
        </p>
      ))}
      {leftOut.length > 5 && <p className="text-soft">And {plural(leftOut.length - 5, 'more file')} left out.</p>}
    </>
  );
}
