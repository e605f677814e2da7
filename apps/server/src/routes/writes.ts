import type { Request } from '@skillscope/disk';
import type { FastifyContextConfig, FastifyInstance } from 'fastify';
import * as z from 'zod/mini';
import type { ScenarioQuery, Writes } from '../api.ts';
import type { Live } from '../live.ts';
import { intent, scenario } from '../schemas.ts';

export function addWriteRoutes(app: FastifyInstance, live: Live, token: string): void {
  function write<Name extends keyof Writes>(
    name: Name,
    config: FastifyContextConfig,
    body: z.ZodMiniType<Writes[Name]['body']>,
    answer: (request: Request, body: Writes[Name]['body']) => Writes[Name]['reply'] | Promise<Writes[Name]['reply']>,
  ): void {
    app.post<{ Querystring: ScenarioQuery }>(
      `/api/${name}`,
      { config, schema: { querystring: z.object(scenario), body } },
      (request) => answer(live.requestOf(request.query), request.body as Writes[Name]['body']),
    );
  }

  write('changes', { access: 'write' }, intent, async (request, body) => {
    const { id, summary, notes, reload } = await live.change(request, body);
    return { id, summary, notes, reload };
  });
  write('undo', { access: 'write' }, z.object({ id: z.optional(z.int()) }), (request, { id }) =>
    live.undo(request, id),
  );
  write('rescan', {}, z.object({}), () => ({ changed: live.rescan() }));
  write('session', { access: 'ticket' }, z.object({}), () => ({ token, project: live.launch.project }));
}
