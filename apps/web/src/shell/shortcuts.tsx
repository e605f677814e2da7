import { useNavigate } from '@tanstack/react-router';
import { scenarioOf, useSetUrlState, useUrlState } from '../api/url-state.ts';
import { type UndoOrRedo, useChanges } from '../changes/use-changes.ts';
import { screenGrid, useKeyDown } from '../ui/keyboard.ts';

/** The keys that work on every screen. */
export function Shortcuts({ onOpenPalette }: { onOpenPalette(): void }): null {
  const { undoOrRedo, isReadOnly } = useChanges();
  const { skill, edit } = useUrlState();
  const navigate = useNavigate();
  const setUrlState = useSetUrlState();

  async function focusSearch(): Promise<void> {
    if (!document.getElementById('search')) await navigate({ to: '/', search: scenarioOf });
    document.getElementById('search')?.focus();
  }

  useKeyDown((event) => {
    const handlesOwnKeys = (event.target as Element).closest(
      'input:not([type=checkbox], [type=radio]), textarea, [data-editor], [role=menu], [role=dialog]',
    );
    const withControl = event.ctrlKey || event.metaKey;
    // A held key would undo the whole history, and in the editor Ctrl+Z belongs to the text.
    const action = isReadOnly || event.repeat || edit ? undefined : actionOf(event);
    if (withControl && event.key === 'k') onOpenPalette();
    else if (handlesOwnKeys) return;
    else if (action) undoOrRedo(action);
    else if (!withControl && event.key === '/') void focusSearch();
    else if (event.key === 'Escape')
      setUrlState(
        skill ? { skill: undefined } : { conflict: undefined, pack: undefined, file: undefined, fit: undefined },
      );
    else if (!enterGrid(event)) return;
    event.preventDefault();
  });

  return null;
}

function actionOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): UndoOrRedo | undefined {
  // Windows reports AltGr as Ctrl with Alt.
  if (altKey) return undefined;
  if (key.toLowerCase() === 'z' && (ctrlKey || metaKey)) return shiftKey ? 'redo' : 'undo';
  return key.toLowerCase() === 'y' && ctrlKey && !shiftKey ? 'redo' : undefined;
}

/** Forwards arrow keys to the grid, so that they work without tabbing to it. Returns whether the key was used. */
function enterGrid({ key, target }: KeyboardEvent): boolean {
  const grid = screenGrid();
  const isIdle = (target as Element).matches('body, nav a, [role=tabpanel]:not(aside *), [role=tab]:not(aside *)');
  if (!grid || !isIdle || !['ArrowDown', 'ArrowUp', 'j', 'k'].includes(key)) return false;
  grid.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  return true;
}
