import helmet from '@fastify/helmet';
import fastifySse from '@fastify/sse';
import fastify, { type FastifyInstance } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import { type Access, guardAccess } from './access.ts';
import type { Overview } from './api.ts';
import { replyWithError } from './errors.ts';
import type { LiveWorkspace } from './live-workspace.ts';
import { addActivationRoutes } from './routes/activation.ts';
import { addAgentRoutes } from './routes/agents.ts';
import { addChangeRoutes } from './routes/changes.ts';
import { addConflictRoutes } from './routes/conflicts.ts';
import { addEditorRoutes } from './routes/editor.ts';
import { addEventRoute } from './routes/events.ts';
import { addHealthRoutes } from './routes/health.ts';
import { addListingRoutes } from './routes/listing.ts';
import { addPackJobRoutes } from './routes/pack-jobs.ts';
import { addPackRoutes } from './routes/packs.ts';
import { addPageRoutes } from './routes/page.ts';
import { addPluginRoutes } from './routes/plugins.ts';
import { addProjectRoutes } from './routes/projects.ts';
import { Routes } from './routes/routes.ts';
import { addSessionRoutes } from './routes/session.ts';
import { addSettingsRoutes } from './routes/settings.ts';
import { addSkillRoutes } from './routes/skills.ts';
import { addTrialRoutes } from './routes/trials.ts';
import { addTrustRoutes } from './routes/trust.ts';
import { addUsageRoutes } from './routes/usage.ts';

export interface AppOptions {
  live: LiveWorkspace;
  access: Access;
  mode: Overview['mode'];
  pageDir: string;
}

/** Room for the names of 50,000 skills. */
const BODY_LIMIT = 8 * 1_048_576;

// zod/mini has no error messages until it is given a locale.
z.config(en());

/** Builds the app without listening on a port. */
export async function buildApp({ live, access, mode, pageDir }: AppOptions): Promise<FastifyInstance> {
  const app = fastify({ bodyLimit: BODY_LIMIT, forceCloseConnections: true });
  app.setValidatorCompiler(validatorCompiler);
  app.setErrorHandler(replyWithError);
  app.addHook('onClose', () => live.close());

  const self = ["'self'"];
  const none = ["'none'"];
  await app.register(helmet, {
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        fontSrc: self,
        imgSrc: self,
        connectSrc: self,
        baseUri: none,
        formAction: none,
        frameAncestors: none,
      },
    },
  });
  guardAccess(app, access);
  await app.register(fastifySse);

  await addPageRoutes(app, pageDir);
  const routes = new Routes(app, live);
  addSessionRoutes(routes, mode, access.token);
  addSkillRoutes(routes);
  addPackRoutes(routes);
  addPackJobRoutes(routes);
  addPluginRoutes(routes, mode);
  addAgentRoutes(routes);
  addConflictRoutes(routes);
  addListingRoutes(routes);
  addHealthRoutes(routes);
  addTrustRoutes(routes);
  addActivationRoutes(routes);
  addTrialRoutes(routes, mode);
  addUsageRoutes(routes);
  addProjectRoutes(routes);
  addSettingsRoutes(routes);
  addEditorRoutes(routes);
  addChangeRoutes(routes);
  addEventRoute(app, live);
  return app;
}
