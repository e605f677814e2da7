import { intentSchema } from '@skillscope/core/intents';
import { previewIntent } from '@skillscope/disk';
import * as z from 'zod/mini';
import type { Routes } from './routes.ts';

export function addChangeRoutes(routes: Routes): void {
  const { live } = routes;

  routes.post('preview', {}, intentSchema, (view, body) =>
    previewIntent(live.workspace, view().request, body, view().inventory),
  );

  routes.post(
    'changes',
    { access: 'write' },
    z.object({ intent: intentSchema, previewed: z.optional(z.string()) }),
    async (view, body) => {
      const { id, summary, notes, reload } = await live.change(view().request, body.intent, body.previewed);
      return { id, summary, notes, reload };
    },
  );

  const target = z.object({ id: z.optional(z.int()), unsaved: z.optional(z.array(z.string())) });
  for (const action of ['undo', 'redo'] as const) {
    routes.post(action, { access: 'write' }, target, (view, { id, unsaved }) =>
      live.undoOrRedo(action, view().request, id, unsaved),
    );
  }
}
