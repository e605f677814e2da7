import { describeOffered, type OfferedSkill, plural, visibleLine } from '@skillscope/core/presentation';
import type { Jobs } from '@skillscope/server/api';
import type { ReactElement } from 'react';
import { TONE_CLASSES } from '../../ui/badge.tsx';
import { useShortPath } from '../../ui/file-path.tsx';
import { Section } from '../../ui/layout.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { ChangeForm } from './change-form.tsx';
import { CanRun, Effects } from './effects.tsx';
import { JobStatus, useStartedJob } from './job-status.tsx';
import { type OnDone, pluginSteps } from './steps.ts';
import { usePackPreview } from './use-pack-preview.ts';

export function SyncStep({ onDone }: { onDone: OnDone }): ReactElement {
  const job = useStartedJob('fetch-missing', {});
  if (job.result) return <Missing {...job.result} onDone={onDone} />;
  return <JobStatus job={job} onCancel={() => onDone()} onRetry={job.retry} />;
}

function Missing({ intent, plugins, onDone }: Jobs['fetch-missing']['result'] & { onDone: OnDone }): ReactElement {
  const previewed = usePackPreview(intent);
  const { preview } = previewed;
  const next = { steps: pluginSteps('install', plugins), text: 'The plugins are previewed next.' };
  return (
    <ChangeForm previewed={previewed} action="Restore" next={next} onDone={onDone}>
      {preview?.skills.length === 0 && <p>Every skill that your lock files name is on this disk.</p>}
      {preview && <OfferedSkills title="Skills that a lock file names and this disk lacks" skills={preview.skills} />}
      {plugins.length > 0 && (
        <Section title={`${plural(plugins.length, 'plugin is', 'plugins are')} switched on and not installed`}>
          <ShortList items={plugins}>{(key) => <span className="skill-name">{visibleLine(key)}</span>}</ShortList>
        </Section>
      )}
      {preview && <Effects preview={preview} knowsListing={preview.operations.length > 0} />}
      {preview && preview.operations.length > 0 && <CanRun items={preview.trust} />}
    </ChangeForm>
  );
}

/** Failures come first, so that a long list does not hide them. */
export function OfferedSkills({ title, skills }: { title: string; skills: OfferedSkill[] }): ReactElement | undefined {
  const short = useShortPath();
  if (skills.length === 0) return undefined;
  return (
    <Section title={title}>
      <ShortList items={skills.toSorted((a, b) => Number(b.outcome === 'failed') - Number(a.outcome === 'failed'))}>
        {(skill) => {
          const { text, tone } = describeOffered(skill, short);
          return (
            <>
              <span className="mr-2 skill-name">{visibleLine(skill.name)}</span>
              <span className={`rounded-md px-1.5 py-0.5 text-xs ${TONE_CLASSES[tone]}`}>{visibleLine(text)}</span>
              <p className="truncate text-soft text-xs">{visibleLine(skill.description.replace(/\s+/g, ' '))}</p>
            </>
          );
        }}
      </ShortList>
    </Section>
  );
}
