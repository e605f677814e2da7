import type { Progress } from '@skillscope/core/presentation';
import type { JobEvent, Jobs, ScenarioQuery } from '@skillscope/server/api';
import { useEffect, useRef, useState } from 'react';
import { ApiError, eventsOf, postOf, request } from './client.ts';
import { useScenario } from './url-state.ts';

const LOST = 'Skillscope stopped before this was done. Start it again, and try once more.';

export interface Job<Name extends keyof Jobs> {
  /** It is set while the job runs. */
  progress?: Progress;
  result?: Jobs[Name]['result'];
  error?: ApiError;
  /** Does nothing while the job runs. It resolves to undefined if the job fails or is cancelled. */
  start(body: Jobs[Name]['body']): Promise<Jobs[Name]['result'] | undefined>;
  /** Stops the job, and forgets its outcome. */
  cancel(): void;
}

/** A slow job on the server, which is cancelled when its component goes. */
export function useJob<Name extends keyof Jobs>(name: Name): Job<Name> {
  const scenario = useScenario();
  const [state, setState] = useState<Pick<Job<Name>, 'progress' | 'result' | 'error'>>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  return {
    ...state,
    async start(body) {
      if (running.current) return undefined;
      running.current = new AbortController();
      const { signal } = running.current;
      setState({ progress: { step: 'Starting', fraction: null } });
      const outcome: typeof state = await follow(name, scenario, body, signal, (progress) =>
        setState({ progress }),
      ).then(
        (result) => ({ result }),
        (error: ApiError) => ({ error }),
      );
      if (signal.aborted) return undefined;
      running.current = undefined;
      setState(outcome);
      return outcome.result;
    },
    cancel() {
      running.current?.abort();
      running.current = undefined;
      setState({});
    },
  };
}

async function follow<Name extends keyof Jobs>(
  name: Name,
  scenario: ScenarioQuery,
  body: Jobs[Name]['body'],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Jobs[Name]['result']> {
  const events = eventsOf(await request(name, scenario, { ...postOf(body), signal }));
  while (!signal.aborted) {
    const next = await events?.read().catch(() => undefined);
    if (!next?.value || signal.aborted) break;
    const event: JobEvent<Jobs[Name]['result']> = JSON.parse(next.value.data);
    if ('result' in event) return event.result;
    if ('error' in event) throw new ApiError(409, event.error);
    onProgress(event.progress);
  }
  throw new ApiError(0, { message: LOST });
}
