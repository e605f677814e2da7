import { isPluginKey, missingPlugins } from '@skillscope/core';
import { intentSchema } from '@skillscope/core/intents';
import { fetchMissing, fetchSource, fetchUpdates, openUncached, previewPacks, reportUpdates } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { Routes } from './routes.ts';

/** A fetch takes no lock. What it brings is previewed here, and written by the `changes` route like any intent. */
export function addPackJobRoutes(routes: Routes): void {
  const { live } = routes;
  const { workspace } = live;

  /** A job adds files that the next request reads, sooner than the watcher would tell of them. */
  const thenRescan = <Result>(job: Promise<Result>): Promise<Result> => job.finally(() => live.rescan());

  routes.job('fetch-source', z.object({ source: z.string().check(z.maxLength(4000)) }), async (view, body, control) => {
    const { project } = view().request;
    const cwd = project ?? workspace.machine.home;
    const source = body.source.trim();
    if (isPluginKey(source) && openUncached(cwd).child(source).type === 'missing') return { plugin: source };
    return { fetched: (await thenRescan(fetchSource(workspace, source, { ...control, cwd, project }))).id };
  });

  routes.job('fetch-updates', z.object({ pack: z.optional(z.string()) }), async (view, { pack }, control) => {
    const { plugins, ...rest } = await thenRescan(fetchUpdates(workspace, view().request, { ...control, pack }));
    return { ...rest, plugins: plugins.map(({ name }) => name).filter(isPluginKey) };
  });

  routes.job('fetch-missing', z.object({}), async (view, _body, control) => ({
    intent: await thenRescan(fetchMissing(workspace, view().request, control)),
    plugins: missingPlugins(workspace.files.open, view().inventory.snapshot),
  }));

  routes.post('preview-packs', {}, intentSchema, (view, intent) => {
    const { request, inventory } = view();
    return {
      ...previewPacks(workspace, request, intent, inventory).preview,
      update: intent.type === 'update-pack' ? reportUpdates(workspace, request, intent) : null,
    };
  });
}
