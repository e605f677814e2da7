import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const SCREENS = [
  '/',
  '/packs',
  '/conflicts',
  '/listing',
  '/health',
  '/activation',
  '/usage',
  '/agents',
  '/projects',
  '/settings',
  '/edit',
];

/** Serves the built page: one document for every screen, and assets whose names change with their content. */
export async function addPageRoutes(app: FastifyInstance, pageDir: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: pageDir,
    // The plugin's own routes could not be marked as needing no token.
    serve: false,
    // Both go by a file's time and size, which two versions of the package can share.
    etag: false,
    lastModified: false,
  });
  const config = { access: 'page' } as const;
  for (const screen of SCREENS) app.get(screen, { config }, (_request, reply) => reply.sendFile('index.html'));
  app.get<{ Params: { name: string } }>('/assets/:name', { config }, ({ params }, reply) =>
    reply.sendFile(params.name, `${pageDir}/assets`, { maxAge: '1y', immutable: true }),
  );
}
