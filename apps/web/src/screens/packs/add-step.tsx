import { type ReactElement, useId, useState } from 'react';
import { useJob } from '../../api/use-job.ts';
import { useChanges } from '../../changes/use-changes.ts';
import { AddChoices } from './add-choices.tsx';
import { JobStatus } from './job-status.tsx';
import { PluginStep } from './plugin-step.tsx';
import type { OnDone } from './steps.ts';

export function AddStep({ onDone }: { onDone: OnDone }): ReactElement {
  const { layer } = useChanges();
  const [source, setSource] = useState('');
  const job = useJob('fetch-source');
  const { result } = job;
  const hint = useId();
  return (
    <>
      <form
        className="space-y-1.5"
        onSubmit={(event) => {
          event.preventDefault();
          void job.start({ source });
        }}
      >
        <div className="flex gap-2">
          <input
            aria-label="Source"
            aria-describedby={hint}
            value={source}
            placeholder="owner/repo"
            onChange={({ target }) => setSource(target.value)}
            autoComplete="off"
            spellCheck={false}
            className="field font-mono text-xs"
          />
          <button type="submit" className={`button ${result ? '' : 'primary'}`} disabled={!source.trim()}>
            Preview
          </button>
        </div>
        <p id={hint} className="text-soft text-xs">
          A GitHub owner/repo, a git URL, a folder, a .zip or .skill file, or a plugin as name@marketplace. Nothing is
          installed until you say so.
        </p>
      </form>
      <JobStatus job={job} onCancel={job.cancel} />
      {result && 'fetched' in result && (
        <AddChoices fetched={result.fetched} scope={layer === 'user' ? 'personal' : 'project'} onDone={onDone} />
      )}
      {result && 'plugin' in result && (
        <PluginStep wanted={{ action: 'install', plugins: [result.plugin] }} offersScope onDone={onDone} />
      )}
    </>
  );
}
