import { type Progress, visibleLine } from '@skillscope/core/presentation';
import type { Jobs } from '@skillscope/server/api';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { type Job, useJob } from '../../api/use-job.ts';
import { ErrorText } from '../../ui/messages.tsx';

interface Props {
  job: { progress?: Progress; error?: Error };
  onCancel(): void;
  onRetry?(): void;
}

/** The progress of a job while it runs, and its error if it fails. */
export function JobStatus({ job: { progress, error }, onCancel, onRetry }: Props): ReactElement {
  if (!progress)
    return (
      <ErrorText error={error ?? null}>
        {onRetry && (
          <button type="button" className="link font-medium" onClick={onRetry}>
            Try again
          </button>
        )}
      </ErrorText>
    );
  return (
    <div className="card flex items-center gap-3 px-3 py-2">
      <p role="status" className="min-w-0 flex-1 truncate">
        {visibleLine(progress.step)}…
      </p>
      <progress aria-label="Progress" value={progress.fraction ?? undefined} className="accent-accent" />
      <button type="button" className="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

/** Starts a job when its step opens. `retry` starts it again. */
export function useStartedJob<Name extends keyof Jobs>(
  name: Name,
  body: Jobs[Name]['body'],
): Job<Name> & { retry(): void } {
  const job = useJob(name);
  const retry = (): void => void job.start(body);
  const onOpen = useEffectEvent(retry);
  useEffect(() => onOpen(), []);
  return { ...job, retry };
}
