/** The values of `skillOverrides`, in the order in which Claude Code cycles through them. */
export const STATES = ['on', 'name-only', 'user-invocable-only', 'off'] as const;
export type State = (typeof STATES)[number];

export const WRITABLE_LAYERS = ['user', 'project', 'local'] as const;
export type WritableLayer = (typeof WRITABLE_LAYERS)[number];

/** Lowest first. An added directory sets `enabledPlugins` only. */
export type Layer = 'added' | WritableLayer | 'managed';

export const nextState = (state: State): State => STATES[(STATES.indexOf(state) + 1) % STATES.length] ?? 'on';
