import { createRootRoute, createRoute, createRouter, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { parseUrlState } from '../api/url-state.ts';
import { SkillsScreen } from '../screens/skills/skills-screen.tsx';
import { LoadFailure } from '../ui/messages.tsx';
import { Shell } from './shell.tsx';

const root = createRootRoute({ component: Shell, validateSearch: parseUrlState });
const getParentRoute = () => root;

// These screens load lazily, to keep the first bundle small.
const Packs = lazyRouteComponent(() => import('../screens/packs/packs-screen.tsx'), 'PacksScreen');
const Conflicts = lazyRouteComponent(() => import('../screens/conflicts/conflicts-screen.tsx'), 'ConflictsScreen');
const Listing = lazyRouteComponent(() => import('../screens/listing/listing-screen.tsx'), 'ListingScreen');
const Health = lazyRouteComponent(() => import('../screens/health/health-screen.tsx'), 'HealthScreen');
const Activation = lazyRouteComponent(() => import('../screens/activation/activation-screen.tsx'), 'ActivationScreen');
const Agents = lazyRouteComponent(() => import('../screens/agents/agents-screen.tsx'), 'AgentsScreen');
const Settings = lazyRouteComponent(() => import('../screens/settings/settings-screen.tsx'), 'SettingsScreen');
const Editor = lazyRouteComponent(() => import('../screens/editor/editor-screen.tsx'), 'EditorScreen');

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: '/', component: SkillsScreen }),
  createRoute({ getParentRoute, path: '/packs', component: Packs }),
  createRoute({ getParentRoute, path: '/conflicts', component: Conflicts }),
  createRoute({ getParentRoute, path: '/listing', component: Listing }),
  createRoute({ getParentRoute, path: '/health', component: Health }),
  createRoute({ getParentRoute, path: '/activation', component: Activation }),
  createRoute({
    getParentRoute,
    path: '/usage',
    beforeLoad: ({ search }) => redirect({ to: '/listing', search: { ...search, tab: 'usage' }, replace: true }),
  }),
  createRoute({ getParentRoute, path: '/agents', component: Agents }),
  createRoute({
    getParentRoute,
    path: '/projects',
    beforeLoad: ({ search }) => redirect({ to: '/agents', search: { ...search, tab: 'projects' }, replace: true }),
  }),
  createRoute({ getParentRoute, path: '/settings', component: Settings }),
  createRoute({ getParentRoute, path: '/edit', component: Editor }),
]);

export const makeRouter = () =>
  createRouter({ routeTree, defaultPreload: 'intent', defaultErrorComponent: LoadFailure });

/** The editor is left out because it is as large as the first bundle. It loads when its link is hovered. */
export async function preloadScreens(): Promise<void> {
  for (const screen of [Packs, Conflicts, Listing, Health, Activation, Agents, Settings]) await screen.preload?.();
}

declare module '@tanstack/react-router' {
  interface Register {
    router: ReturnType<typeof makeRouter>;
  }
}
