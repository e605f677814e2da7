import type { FastifyContextConfig, FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import type { Jobs, Page, Range, Reads, ScenarioQuery, Writes } from '../api.ts';
import type { JobControl } from '../job-runner.ts';
import type { LiveWorkspace } from '../live-workspace.ts';
import { scenario } from '../schemas.ts';
import type { View } from '../view.ts';

type Awaitable<Reply> = Reply | Promise<Reply>;

/** Adds routes whose schemas and replies are checked against the types in `api.ts`. */
export class Routes {
  readonly live: LiveWorkspace;
  private readonly app: FastifyInstance;

  constructor(app: FastifyInstance, live: LiveWorkspace) {
    this.app = app;
    this.live = live;
  }

  get<Name extends keyof Reads>(
    name: Name,
    shape: { [Key in keyof Reads[Name]['query']]-?: z.ZodMiniType<Reads[Name]['query'][Key]> },
    handler: (view: View, query: Reads[Name]['query']) => Awaitable<Reads[Name]['reply']>,
  ): void {
    const schema = { querystring: z.object({ ...(shape as object), ...scenario }) };
    this.app
      .withTypeProvider<ZodTypeProvider>()
      .get(`/api/${name}`, { schema }, ({ query }) => handler(this.viewOf(query), query));
  }

  /** The view is passed as a function, since some of these must work while the project cannot be read. */
  post<Name extends keyof Writes>(
    name: Name,
    config: FastifyContextConfig,
    body: z.ZodMiniType<Writes[Name]['body']>,
    handler: (view: () => View, body: Writes[Name]['body']) => Awaitable<Writes[Name]['reply']>,
  ): void {
    const schema = { querystring: z.object(scenario), body };
    this.app
      .withTypeProvider<ZodTypeProvider>()
      .post(`/api/${name}`, { config, schema }, (request) =>
        handler(() => this.viewOf(request.query), request.body as Writes[Name]['body']),
      );
  }

  /** Every job writes, if only to the cache, so none runs in read-only mode. */
  job<Name extends keyof Jobs>(
    name: Name,
    body: z.ZodMiniType<Jobs[Name]['body']>,
    work: (view: () => View, body: Jobs[Name]['body'], control: JobControl) => Promise<Jobs[Name]['result']>,
  ): void {
    const schema = { querystring: z.object(scenario), body };
    this.app
      .withTypeProvider<ZodTypeProvider>()
      .post(`/api/${name}`, { config: { access: 'write' }, schema, sse: 'manual' }, (request, reply) =>
        this.live.jobs.run(reply, async (control) =>
          work(() => this.viewOf(request.query), request.body as Jobs[Name]['body'], control),
        ),
      );
  }

  private viewOf(query: ScenarioQuery): View {
    return this.live.view(this.live.projects.requestFor(query));
  }
}

export const pageOf = <Item>(items: Item[], { offset, limit }: Range): Page<Item> => ({
  total: items.length,
  offset,
  items: items.slice(offset, offset + limit),
});
