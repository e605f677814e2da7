import type { Routes } from './routes.ts';

export function addRunRoutes(_routes: Routes): void {}
