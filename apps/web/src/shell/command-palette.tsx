import { Dialog } from '@base-ui/react/dialog';
import { SCOPE_LABELS, statusLabel, visibleLine } from '@skillscope/core/presentation';
import { useNavigate } from '@tanstack/react-router';
import { Command } from 'cmdk';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { inScenario } from '../api/url-state.ts';
import { useOverview, useRead } from '../api/use-read.ts';
import { type UndoOrRedo, useChanges } from '../changes/use-changes.ts';
import { Badge } from '../ui/badge.tsx';
import { screenGrid } from '../ui/keyboard.ts';
import { JUMP_TARGETS } from './screens.ts';

const ITEM = 'flex cursor-pointer items-center gap-3 rounded-md px-3 py-2 aria-selected:bg-selected';

export default function CommandPalette({ onClose }: { onClose(): void }): ReactElement {
  const [search, setSearch] = useState('');
  const [picked, pick] = useState<string>();
  const navigate = useNavigate();
  const { data, isPlaceholderData: isStale } = useRead('rows', { search, offset: 0, limit: 20 });
  const rows = data?.items ?? [];
  const screens = JUMP_TARGETS.filter(({ title }) => title.toLowerCase().includes(search.trim().toLowerCase()));
  const { lastChange, lastUndone } = useOverview();
  const { undoOrRedo, isReadOnly } = useChanges();
  const actions = [
    { action: 'undo' as const, label: 'Undo', keys: 'Ctrl Z', change: lastChange },
    { action: 'redo' as const, label: 'Redo', keys: 'Ctrl Shift Z', change: lastUndone },
  ].flatMap(({ change, ...item }) =>
    change && !isReadOnly && item.action.startsWith(search.trim().toLowerCase()) ? { ...item, change } : [],
  );
  const run = (action: UndoOrRedo, id: number): void => {
    onClose();
    undoOrRedo(action, id);
  };
  // Results arrive after the keystroke, too late for cmdk to select the first one, so it is selected here.
  const values = [
    ...screens.map(({ path }) => path),
    ...rows.map(({ skill }) => skill.id),
    ...actions.map(({ action }) => action),
  ];
  // A skill with the same name goes first, since a jump must never turn into a write.
  const spelledOut = actions.find(
    ({ action }) => action === search.trim().toLowerCase() && !rows.some(({ skill }) => skill.name === action),
  );
  const go = (to: (typeof JUMP_TARGETS)[number]['path'], skill?: string): void => {
    onClose();
    void navigate({ to, search: inScenario({ skill }) }).then(() => screenGrid()?.focus());
  };

  // Enter waits for the current results, so that it does not open a match of the previous text.
  const [isEnterQueued, setEnterQueued] = useState(false);
  const goToFirst = useEffectEvent(() => {
    setEnterQueued(false);
    if (spelledOut) run(spelledOut.action, spelledOut.change.id);
    else if (screens[0]) go(screens[0].path);
    else if (rows[0]) go('/', rows[0].skill.id);
  });
  const hasResults = data !== undefined && !isStale;
  useEffect(() => {
    if (isEnterQueued && hasResults) goToFirst();
  }, [isEnterQueued, hasResults]);

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-40 bg-veil" />
        <Dialog.Popup aria-label="Jump" className="popup fixed top-24 left-1/2 z-50 w-[560px] -translate-x-1/2">
          <Command
            shouldFilter={false}
            vimBindings={false}
            label="Jump to a skill or a screen"
            value={values.find((value) => value === picked) ?? spelledOut?.action ?? values[0] ?? ''}
            onValueChange={pick}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || hasResults) return;
              event.preventDefault();
              setEnterQueued(true);
            }}
          >
            <Command.Input
              value={search}
              onValueChange={setSearch}
              placeholder="Jump to a skill or a screen"
              className="w-full border-b px-4 py-3 text-sm outline-none placeholder:text-soft"
            />
            <Command.List className="max-h-96 overflow-auto p-1">
              <Command.Empty className="px-3 py-2 text-soft">Nothing matches.</Command.Empty>
              {screens.map(({ path, title }) => (
                <Command.Item key={path} value={path} onSelect={() => go(path)} className={ITEM}>
                  <span className="flex-1 font-medium">{title}</span> <span className="text-soft text-xs">Screen</span>
                </Command.Item>
              ))}
              {rows.map(({ skill }) => (
                <Command.Item key={skill.id} value={skill.id} onSelect={() => go('/', skill.id)} className={ITEM}>
                  <span className="flex-1 truncate font-mono text-xs">{visibleLine(skill.name)}</span>
                  <span className="text-soft text-xs">{SCOPE_LABELS[skill.scope]}</span>
                  <Badge {...statusLabel(skill)} />
                </Command.Item>
              ))}
              {actions.map(({ action, label, keys, change }) => (
                <Command.Item key={action} value={action} onSelect={() => run(action, change.id)} className={ITEM}>
                  <span className="flex-1 truncate">
                    <span className="font-medium">{label}:</span> {visibleLine(change.summary)}
                  </span>
                  <span className="text-soft text-xs">{keys}</span>
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
