import type { Overview } from '@skillscope/server/api';

interface Screen {
  path:
    | '/'
    | '/packs'
    | '/conflicts'
    | '/listing'
    | '/health'
    | '/activation'
    | '/usage'
    | '/agents'
    | '/projects'
    | '/settings';
  title: string;
  /** The number beside the title. */
  counter?(overview: Overview): { total: number; meaning: string };
}

export const SCREENS: Screen[] = [
  { path: '/', title: 'Skills' },
  { path: '/packs', title: 'Packs' },
  {
    path: '/conflicts',
    title: 'Conflicts',
    counter: ({ conflicts }) => ({ total: conflicts, meaning: 'Names held more than once' }),
  },
  {
    path: '/listing',
    title: 'Listing',
    counter: ({ listing }) => ({ total: listing.dropped + listing.cut, meaning: 'Descriptions dropped or cut' }),
  },
  { path: '/health', title: 'Health' },
  { path: '/activation', title: 'Activation' },
  { path: '/agents', title: 'Agents' },
  {
    path: '/settings',
    title: 'Settings',
    counter: ({ voidFiles }) => ({ total: voidFiles.length, meaning: 'Settings files that Claude Code ignores' }),
  },
];

/** Usage is a tab of Listing and Projects one of Agents, each with an address of its own. */
export const JUMP_TARGETS: Screen[] = [
  ...SCREENS,
  { path: '/usage', title: 'Usage' },
  { path: '/projects', title: 'Projects' },
];
