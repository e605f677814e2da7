import { type Progress, Refusal, WRITABLE_LAYERS } from '@skillscope/core';
import { changePlugins, previewPlugins } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { Overview } from '../api.ts';
import type { Routes } from './routes.ts';

const pluginRequest = z.object({
  action: z.enum(['install', 'update', 'remove']),
  plugins: z.array(z.string()).check(z.minLength(1), z.maxLength(500)),
  scope: z.optional(z.enum(WRITABLE_LAYERS)),
});

/** A preview or a change answers when it has ended. Meanwhile its progress can be read, and it can be cancelled. */
export function addPluginRoutes(routes: Routes, mode: Overview['mode']): void {
  const { live } = routes;
  let running: { stop: AbortController; progress: Progress } | undefined;

  async function alone<T>(
    work: (options: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<T>,
  ): Promise<T> {
    if (running) throw new Refusal('Skillscope is busy with another plugin. Wait for that, or cancel it.');
    const job = { stop: new AbortController(), progress: { step: 'Reading', fraction: null } as Progress };
    running = job;
    try {
      return await work({ signal: job.stop.signal, onProgress: (progress) => Object.assign(job, { progress }) });
    } catch (error) {
      throw error === job.stop.signal.reason ? new Refusal('Cancelled.', 'not-written') : error;
    } finally {
      running = undefined;
    }
  }

  // A preview may fetch, which writes the cache.
  routes.post('preview-plugins', { access: 'write' }, pluginRequest, (view, wanted) =>
    alone((options) => previewPlugins(live.workspace, view().request, wanted, options)),
  );

  const change = z.object({ wanted: pluginRequest, previewed: z.string() });
  routes.post('change-plugins', { access: 'write' }, change, (view, { wanted, previewed }) =>
    alone((options) =>
      changePlugins(live.workspace, view().request, wanted, { ...options, previewed, mode }).finally(() =>
        live.rescan(),
      ),
    ),
  );

  routes.get('plugin-progress', {}, () => ({ progress: running?.progress ?? null }));

  routes.post('cancel-plugins', { access: 'write' }, z.object({}), () => {
    running?.stop.abort();
    return {};
  });
}
