import { WRITABLE_LAYERS } from '@skillscope/core';
import { changePlugins, previewPlugins } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { Overview } from '../api.ts';
import { HttpError } from '../errors.ts';
import type { Routes } from './routes.ts';

const pluginRequest = z.object({
  action: z.enum(['install', 'update', 'remove']),
  plugins: z.array(z.string()).check(z.minLength(1), z.maxLength(500)),
  scope: z.optional(z.enum(WRITABLE_LAYERS)),
});

export function addPluginRoutes(routes: Routes, mode: Overview['mode']): void {
  const { live } = routes;

  routes.job('preview-plugins', pluginRequest, (view, wanted, control) =>
    previewPlugins(live.workspace, view().request, wanted, control),
  );

  let isChanging = false;
  const change = z.object({ wanted: pluginRequest, previewed: z.string() });
  routes.job('change-plugins', change, async (view, { wanted, previewed }, control) => {
    if (isChanging) throw new HttpError(409, 'Claude Code is busy with another plugin. Wait until that has ended.');
    isChanging = true;
    try {
      return await changePlugins(live.workspace, view().request, wanted, { ...control, previewed, mode });
    } finally {
      isChanging = false;
      live.rescan();
    }
  });
}
