import { useNavigate } from '@tanstack/react-router';
import { useEffect, useEffectEvent } from 'react';
import { useOverview } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { scenarioOf, useSetUrlState, useUrlState } from '../url-state.ts';

/** The keys that work on every screen. */
export function Shortcuts({ onJump }: { onJump(): void }): null {
  const { lastChange } = useOverview();
  const { undo, isReadOnly } = useEditing();
  const { skill, edit } = useUrlState();
  const navigate = useNavigate();
  const setUrlState = useSetUrlState();

  async function focusSearch(): Promise<void> {
    if (!document.getElementById('search')) await navigate({ to: '/', search: scenarioOf });
    document.getElementById('search')?.focus();
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isBusy = (event.target as Element).closest(
      'input:not([type=checkbox], [type=radio]), textarea, select, [data-editor], [role=menu], [role=dialog]',
    );
    const withControl = event.ctrlKey || event.metaKey;
    // A held key would run through the history, and in the editor the key is meant for the text.
    const mayUndo = !isReadOnly && !event.repeat && !edit;
    if (withControl && event.key === 'k') onJump();
    else if (isBusy) return;
    else if (withControl && event.key === 'z' && lastChange && mayUndo) undo(lastChange.id);
    else if (!withControl && event.key === '/') void focusSearch();
    else if (event.key === 'Escape') {
      setUrlState(skill ? { skill: undefined } : { conflict: undefined, fit: undefined });
      document.querySelector<HTMLElement>('[role=grid]')?.focus();
    } else return;
    event.preventDefault();
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return null;
}
