import fs from 'node:fs';
import path from 'node:path';
import type { FastifyInstance } from 'fastify';

const SCREENS = ['/', '/conflicts', '/listing', '/health', '/activation', '/usage', '/projects', '/settings', '/edit'];

const TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/**
 * The built page: one document for every screen, and a flat folder of files named by their content.
 * A static-file plugin would add about a fifth to the start-up time for these two routes.
 */
export function addPageRoutes(app: FastifyInstance, pageDir: string): void {
  const config = { access: 'page' } as const;
  for (const screen of SCREENS) {
    app.get(screen, { config }, (_request, reply) =>
      reply
        .type('text/html; charset=utf-8')
        .header('cache-control', 'no-cache')
        .send(fs.readFileSync(`${pageDir}/index.html`)),
    );
  }
  app.get<{ Params: { name: string } }>('/assets/:name', { config }, ({ params: { name } }, reply) => {
    if (!fs.readdirSync(`${pageDir}/assets`).includes(name)) return reply.callNotFound();
    reply
      .type(TYPES[path.extname(name)] ?? 'application/octet-stream')
      .header('cache-control', 'max-age=31536000, immutable');
    return reply.send(fs.readFileSync(`${pageDir}/assets/${name}`));
  });
}
