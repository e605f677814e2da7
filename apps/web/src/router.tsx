import { createRootRoute, createRoute, createRouter } from '@tanstack/react-router';
import { ConflictsScreen } from './conflicts/conflicts-screen.tsx';
import { ListingScreen } from './listing/listing-screen.tsx';
import { Shell } from './shell/shell.tsx';
import { SkillsScreen } from './skills/skills-screen.tsx';
import { parseUrlState } from './url-state.ts';

const root = createRootRoute({ component: Shell, validateSearch: parseUrlState });
const getParentRoute = () => root;

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: '/', component: SkillsScreen }),
  createRoute({ getParentRoute, path: '/conflicts', component: ConflictsScreen }),
  createRoute({ getParentRoute, path: '/listing', component: ListingScreen }),
]);

export const makeRouter = () => createRouter({ routeTree });

declare module '@tanstack/react-router' {
  interface Register {
    router: ReturnType<typeof makeRouter>;
  }
}
