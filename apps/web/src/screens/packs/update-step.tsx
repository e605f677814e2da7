import { type PackUpdate, type SkillUpdate, visibleLine } from '@skillscope/core/presentation';
import type { Jobs } from '@skillscope/server/api';
import { type ReactElement, useState } from 'react';
import { Badge, TONE_CLASSES } from '../../ui/badge.tsx';
import { Section } from '../../ui/layout.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { ChangeForm } from './change-form.tsx';
import { FileDifferences, KeyDifferences } from './differences.tsx';
import { Effects } from './effects.tsx';
import { JobStatus, useStartedJob } from './job-status.tsx';
import { type OnDone, pluginSteps, type Step } from './steps.ts';
import { chosenIn, TickList, type Ticks } from './tick-list.tsx';
import { usePackPreview } from './use-pack-preview.ts';

type Choice = 'mine' | 'theirs' | undefined;

const CHOICES: [Choice, string][] = [
  [undefined, 'Decide later'],
  ['mine', 'Keep mine, and skip this version'],
  ['theirs', 'Take theirs, and archive mine'],
];
const NO_TICKS: Ticks = { names: new Set(), filter: '' };

export function UpdateStep({ pack, onDone }: { pack: string | undefined; onDone: OnDone }): ReactElement {
  const job = useStartedJob('fetch-updates', { pack });
  if (job.result) return <Updates {...job.result} onDone={onDone} />;
  return <JobStatus job={job} onCancel={() => onDone()} onRetry={job.retry} />;
}

const idOf = ({ fetched, scope }: PackUpdate): string => `${fetched} ${scope}`;
const nameOf = ({ name, isWaiting }: SkillUpdate): string => (isWaiting ? `${name}, if you take theirs` : name);

function Updates({
  intent,
  plugins,
  skipped,
  onDone,
}: Jobs['fetch-updates']['result'] & { onDone: OnDone }): ReactElement {
  const [choices, setChoices] = useState<ReadonlyMap<string, Choice>>(new Map());
  const [ticks, setTicks] = useState<Record<string, Ticks>>({});
  const previewed = usePackPreview({
    ...intent,
    skills: intent.skills.map((skill) => ({ ...skill, choice: choices.get(skill.key) })),
  });
  const { preview } = previewed;
  const packs = preview?.update?.packs ?? [];
  const changed = packs.flatMap(({ skills }) => skills).filter(({ outcome }) => outcome !== 'up-to-date');
  const additions = packs.flatMap((pack): Step[] => {
    const names = chosenIn(pack.newSkills, ticks[idOf(pack)] ?? NO_TICKS);
    return names.length > 0 ? [{ kind: 'add-new', pack: pack.name, fetched: pack.fetched, to: pack.scope, names }] : [];
  });
  const following = [additions.length > 0 ? 'new skills' : [], plugins.length > 0 ? 'plugins' : []].flat();
  const next = {
    steps: [...additions, ...pluginSteps('update', plugins)],
    text: `The ${following.join(' and the ')} are previewed next.`,
  };

  return (
    <ChangeForm previewed={previewed} action="Update" next={next} onDone={onDone}>
      <p className="font-medium">{preview?.update?.headline}</p>
      {skipped.map(({ name, text, tone }) => (
        <p key={name + text} className={`wrap-anywhere rounded-lg px-3 py-2 ${TONE_CLASSES[tone]}`}>
          {visibleLine(`${name}: ${text}`)}
        </p>
      ))}
      {packs.flatMap((pack) =>
        pack.notes.map((note) => (
          <p key={idOf(pack) + note} className="wrap-anywhere text-soft">
            {visibleLine(`${pack.name}: ${note}`)}
          </p>
        )),
      )}
      <KeyDifferences
        newRights={changed.flatMap((skill) =>
          skill.newRights.length > 0 ? { name: nameOf(skill), file: skill.file, groups: skill.newRights } : [],
        )}
        descriptions={changed.flatMap((skill) =>
          skill.description ? { name: nameOf(skill), ...skill.description } : [],
        )}
      />
      {changed.length > 0 && (
        <Section title="Skills">
          <ShortList items={changed.toSorted((a, b) => Number(b.hasChoice) - Number(a.hasChoice))}>
            {(skill) => (
              <Outcome
                skill={skill}
                choice={choices.get(skill.key)}
                onChoose={(choice) => setChoices(new Map(choices).set(skill.key, choice))}
              />
            )}
          </ShortList>
        </Section>
      )}
      <FileDifferences
        files={changed.flatMap(({ name, files, isWaiting }) =>
          files.map((file) => ({ ...file, path: `${name}/${file.path}${isWaiting ? ', if you take theirs' : ''}` })),
        )}
      />
      {preview && preview.operations.length > 0 && <Effects preview={preview} />}
      {packs
        .filter(({ newSkills }) => newSkills.length > 0)
        .map((pack) => (
          <TickList
            key={idOf(pack)}
            title={`In ${visibleLine(pack.name)}, and not among your ${pack.scope} skills`}
            skills={pack.newSkills}
            ticks={ticks[idOf(pack)] ?? NO_TICKS}
            onChange={(own) => setTicks({ ...ticks, [idOf(pack)]: own })}
          />
        ))}
    </ChangeForm>
  );
}

interface OutcomeProps {
  skill: SkillUpdate;
  choice: Choice;
  onChoose(choice: Choice): void;
}

function Outcome({ skill: { key, name, label, reasons, hasChoice }, choice, onChoose }: OutcomeProps): ReactElement {
  return (
    <>
      <span className="mr-2 skill-name">{visibleLine(name)}</span>
      <Badge {...label} />
      {reasons.map((reason) => (
        <p key={reason} className="mt-1 text-soft text-xs">
          {visibleLine(reason)}
        </p>
      ))}
      {hasChoice && (
        <div role="radiogroup" aria-label={`What about ${visibleLine(name)}?`} className="flex flex-wrap gap-x-4">
          {CHOICES.map(([value, text]) => (
            <label key={text} className="flex h-8 cursor-pointer items-center gap-1.5">
              <input type="radio" name={key} checked={value === choice} onChange={() => onChoose(value)} />
              {text}
            </label>
          ))}
        </div>
      )}
    </>
  );
}
