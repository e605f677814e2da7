import type { Progress } from '@skillscope/core';
import type { FastifyError, FastifyReply } from 'fastify';
import type { JobEvent } from './api.ts';
import { errorReplyOf } from './errors.ts';

export interface JobControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/**
 * Runs slow work for as long as its request stays open, and answers with events: progress, then a result or an error.
 * Closing the request cancels the job, so only the tab that started it can see or stop it, and none outlives its tab.
 */
export class JobRunner {
  private readonly running = new Map<AbortController, Promise<void>>();

  async run<Result>({ sse }: FastifyReply, work: (control: JobControl) => Promise<Result>): Promise<void> {
    const stop = new AbortController();
    sse.onClose(() => stop.abort());
    // Sending is not awaited, since it would wait for ever on a tab that has gone.
    const send = (data: JobEvent<Result>): void => void sse.send({ data }).catch(() => stop.abort());
    const job = work({ signal: stop.signal, onProgress: (progress) => send({ progress }) }).then(
      (result) => send({ result }),
      (error: FastifyError) => void (stop.signal.aborted || send({ error: errorReplyOf(error) })),
    );
    this.running.set(stop, job);
    await job;
    this.running.delete(stop);
  }

  /** Resolves once every job has stopped the programs that it started, and cleaned up. */
  async close(): Promise<void> {
    for (const stop of this.running.keys()) stop.abort();
    await Promise.all(this.running.values());
  }
}
