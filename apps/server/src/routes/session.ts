import * as z from 'zod/mini';
import type { Overview } from '../api.ts';
import { overviewOf } from '../overview.ts';
import type { Routes } from './routes.ts';

export function addSessionRoutes(routes: Routes, mode: Overview['mode'], token: string): void {
  const { live } = routes;
  routes.post('session', { access: 'ticket' }, z.object({}), () => ({ token, project: live.launch.project }));
  routes.post('rescan', {}, z.object({}), () => ({ changed: live.rescan() }));
  routes.get('overview', {}, (view) => overviewOf(live, view, mode));
}
