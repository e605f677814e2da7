import type { Intent, Skill, State } from '@skillscope/core/presentation';
import { useMutationState } from '@tanstack/react-query';
import { createContext, type ReactElement, type ReactNode, use } from 'react';
import { queryClient } from '../api/query-client.ts';

export const CHANGE_KEY = ['change'];
export const UNDO_REDO_KEY = ['undo-redo'];
/** Requests with this scope wait for each other. */
export const ONE_AT_A_TIME = { id: 'files' };

/** A control stays on screen until its request ends, and pressing it again meanwhile must not send a second one. */
export function repeatsLastRequest(variables: object): boolean {
  const pending = queryClient.getMutationCache().findAll({ status: 'pending' });
  const last = pending.findLast(({ options }) => options.scope?.id === ONE_AT_A_TIME.id);
  return JSON.stringify(last?.state.variables) === JSON.stringify(variables);
}

const PendingContext = createContext<Intent[]>([]);

/** The intents that have been sent, and whose outcome is not on screen yet. */
export const usePending = (): Intent[] => use(PendingContext);

export function PendingProvider({ children }: { children: ReactNode }): ReactElement {
  const pending = useMutationState({
    filters: { mutationKey: CHANGE_KEY, status: 'pending' },
    select: ({ state }) => (state.variables as { intent: Intent }).intent,
  });
  return <PendingContext value={pending}>{children}</PendingContext>;
}

/** Returns the state that is being saved, if any, so that a control responds at once. */
export const optimisticState = (skill: Skill, pending: Intent[]): State =>
  pending.reduce((state, intent) => stateAfter(intent, skill) ?? state, skill.state);

function stateAfter(intent: Intent, { name, plugin }: Skill): State | undefined {
  if (!('state' in intent) || intent.state === 'inherit' || intent.type === 'set-pack-state') return undefined;
  const covers = intent.type === 'set-plugin' ? intent.plugin === plugin : !plugin && intent.names.includes(name);
  return covers ? intent.state : undefined;
}
