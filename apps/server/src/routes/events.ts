import type { FastifyInstance } from 'fastify';
import type { LiveWorkspace } from '../live-workspace.ts';

/** One `change` event on connecting, and one each time the files differ. It carries no data but a revision. */
export function addEventRoute(app: FastifyInstance, live: LiveWorkspace): void {
  app.get('/api/events', { sse: 'manual' }, async (_request, { sse }) => {
    const sendChange = (): Promise<void> =>
      sse.send({ event: 'change', data: { revision: live.revision } }).catch(() => sse.close());
    sse.keepAlive();
    live.on('change', sendChange);
    sse.onClose(() => void live.off('change', sendChange));
    await sendChange();
  });
}
