import type { Routes } from './routes.ts';

export function addTrustRoutes(_routes: Routes): void {}
