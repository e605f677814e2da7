import type { Reason } from './reasons.ts';
import { READ_ONLY_SCOPES, SCOPE_LABELS, type Scope } from './scopes.ts';
import type { Layer, State } from './states.ts';

/** How much of a copy Claude sees in the listing, ordered from most to least. */
export const STATUSES = ['full', 'cut', 'dropped', 'name-only', 'hidden', 'later', 'shadowed', 'not-loaded'] as const;
export type Status = (typeof STATUSES)[number];

/** One copy of a skill, a command or a built-in entry. */
export interface Skill {
  id: string;
  /** The folder or file name that identifies the skill, with any prefix. */
  name: string;
  /** The front matter `name`, where Claude Code accepts it as another way to invoke the skill. */
  secondName: string | null;
  /** Null for a built-in entry. */
  file: string | null;
  scope: Scope;
  kind: 'skill' | 'command' | 'built-in';
  /** The key in `enabledPlugins`. */
  plugin: string | null;
  /** A plugin's skill is `on` or `off`, depending on whether its plugin is enabled. */
  state: State;
  /** The layer that sets the state, if one does. */
  stateFrom: Layer | null;
  status: Status;
  reasons: Reason[];
  runsWhenTyped: boolean;
  runsWhenCalled: boolean;
  /** `description` and `whenToUse` make up the listing text. The cap and the budget are not yet applied to them. */
  description: string;
  whenToUse: string;
  /** The width of the skill's listing entry, which is sent on every turn. */
  columns: number;
  /** Null when usage data is unavailable. */
  uses: number | null;
  lastUsedAt: number | null;
}

export const isChangeable = ({ scope }: Skill): boolean => !READ_ONLY_SCOPES[scope];

export const describeCopy = ({ scope, kind }: Pick<Skill, 'scope' | 'kind'>): string =>
  `the ${SCOPE_LABELS[scope].toLowerCase()} ${kind === 'built-in' ? 'entry' : kind}`;
