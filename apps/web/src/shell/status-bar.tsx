import { type Label, visibleLine } from '@skillscope/core/presentation';
import { useMutation } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { ReactElement } from 'react';
import { write } from '../api/client.ts';
import { refreshAfter, untilRefreshed } from '../api/query-client.ts';
import { useUrlState } from '../api/url-state.ts';
import { useOverview } from '../api/use-read.ts';
import { Badge } from '../ui/badge.tsx';

const UNDO_KEY = 'Ctrl Z undo';

/** The key hints are looked up by path and tab, then by path alone. */
const KEYS: Record<string, string> = {
  '/': '↑ ↓ move · Enter details · Space next state · X tick · Ctrl Z undo',
  '/packs': '↑ ↓ move · Enter details · Esc close · Ctrl Z undo',
  '/conflicts': '↑ ↓ move · Enter resolve · Esc close · Ctrl Z undo',
  '/conflicts overlaps': UNDO_KEY,
  '/listing': '↑ ↓ move · Enter details · Space next state · Ctrl Z undo',
  '/listing usage': '↑ ↓ move · Enter details · Ctrl Z undo',
  '/edit': 'Ctrl S save',
};

export function StatusBar({ isConnected }: { isConnected: boolean }): ReactElement {
  const { home, mode, claudeCodeVersion, pollingBecause, problems, lastUndone } = useOverview();
  const { pathname } = useLocation();
  const { tab } = useUrlState();
  const rescan = useMutation({
    mutationFn: () => refreshAfter(() => write('rescan', {}, {})),
    onSettled: untilRefreshed,
  });
  let connection: Label = pollingBecause ? { text: 'Polling', tone: 'warn' } : { text: 'Live', tone: 'good' };
  if (!isConnected) connection = { text: 'Disconnected', tone: 'bad' };
  const keys = KEYS[`${pathname} ${tab}`] ?? KEYS[pathname] ?? UNDO_KEY;
  const notes = [
    pollingBecause ? `Checked every two seconds, because ${pollingBecause}.` : [],
    problems.flatMap(({ severity, message }) => (severity === 'note' ? message : [])),
  ]
    .flat()
    .join(' ');

  return (
    <footer className="flex h-8 shrink-0 items-center gap-3 whitespace-nowrap border-t px-5 text-soft text-xs">
      {mode !== 'normal' && <Badge text={mode === 'demo' ? 'Demo' : 'Read-only'} tone="info" />}
      <span className="truncate">
        Reading <span className="font-mono">{visibleLine(home)}</span> by the rules of Claude Code {claudeCodeVersion}
      </span>
      <span className="min-w-0 flex-1 truncate text-right" title={notes}>
        {notes ? (
          visibleLine(notes)
        ) : (
          <span className="max-lg:hidden">
            {keys}
            {lastUndone && keys.endsWith(UNDO_KEY) && ' · Ctrl Shift Z redo'}
          </span>
        )}
      </span>
      <button type="button" className="link h-6" onClick={() => rescan.mutate()}>
        {rescan.isPending ? 'Rescanning…' : 'Rescan'}
      </button>
      <Badge {...connection} />
    </footer>
  );
}
