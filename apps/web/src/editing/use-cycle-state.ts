import { nextState, type Skill } from '@skillscope/core/presentation';
import { useEditing } from './editing.tsx';
import { intentFor } from './state-control.tsx';

/** Space moves a skill on to its next state, as in Claude Code's own menu. Returns whether the key was used. */
export function useCycleState(): (key: string, skill: Skill) => boolean {
  const { send, layer, stateOf, isReadOnly } = useEditing();
  return (key, skill) => {
    if (key !== ' ' || isReadOnly) return false;
    send(intentFor(skill, nextState(stateOf(skill)), layer));
    return true;
  };
}
