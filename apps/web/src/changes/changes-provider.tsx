import type { Intent } from '@skillscope/core/presentation';
import type { Writes } from '@skillscope/server/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { type ApiError, write } from '../api/client.ts';
import { refreshAfter, untilRefreshed } from '../api/query-client.ts';
import { useScenario } from '../api/url-state.ts';
import { useOverview } from '../api/use-read.ts';
import { lazyComponent } from '../ui/lazy-component.tsx';
import { errorNotice, type Notice, NoticeCard, successNotice } from './notice.tsx';
import { CHANGE_KEY, ONE_AT_A_TIME, PendingProvider, repeatsLastRequest } from './pending.tsx';
import { type Changes, ChangesContext, type DialogRequest, type SendOptions } from './use-changes.ts';
import { useUndoRedo } from './use-undo-redo.ts';

const ChangeDialog = lazyComponent(() => import('./change-dialog.tsx'));

const LAYER_KEY = 'skillscope-layer';

/** Sends the page's changes one at a time, and shows the result of the last one. */
export function ChangesProvider({ children }: { children: ReactNode }): ReactElement {
  const { mode, layers, defaultLayer } = useOverview();
  const scenario = useScenario();
  const [notice, setNotice] = useState<Notice>();
  const [dialog, setDialog] = useState<DialogRequest>();
  const [rememberedLayer, rememberLayer] = useState(() => localStorage.getItem(LAYER_KEY));

  const { mutate: change } = useMutation({
    scope: ONE_AT_A_TIME,
    mutationKey: CHANGE_KEY,
    mutationFn: ({ intent, previewed }: SendOptions & { intent: Intent }) =>
      refreshAfter(() => write('changes', scenario, { intent, previewed })),
    onSuccess(outcome, { onDone }) {
      setNotice(successNotice(outcome));
      onDone?.();
    },
    onError: (error: ApiError, { intent }) => setNotice(errorNotice('Nothing was saved', error, intent)),
    // A change stays pending until the refetch ends, so that a control never flickers back to its old value.
    onSettled: (_outcome, _error, { onSettled }) => untilRefreshed().then(onSettled),
  });
  const undoOrRedo = useUndoRedo(setNotice);
  const { mutate: openInEditor } = useMutation({
    mutationFn: (target: Writes['open']['body']) => write('open', scenario, target),
    onError: (error: ApiError) => setNotice(errorNotice('It was not opened', error)),
  });

  const layer = layers.find((written) => written.layer === rememberedLayer)?.layer ?? defaultLayer;
  // Every row reads this context, so it is memoized to keep a change from rendering them all again.
  const changes = useMemo<Changes>(
    () => ({
      isReadOnly: mode === 'read-only',
      layer,
      setLayer(chosen) {
        localStorage.setItem(LAYER_KEY, chosen);
        rememberLayer(chosen);
      },
      send(intent, options) {
        const request = { intent, ...options };
        if (repeatsLastRequest(request)) void untilRefreshed().then(options?.onSettled);
        else change(request);
      },
      undoOrRedo,
      openDialog(request) {
        // The notice would cover the dialog's Apply button.
        setNotice(undefined);
        setDialog(request);
      },
      dismissNotice: () => setNotice(undefined),
      openInEditor,
    }),
    [mode, layer, change, undoOrRedo, openInEditor],
  );
  // Keeping only some skills switches a whole plugin off, so it is previewed first.
  const takeOffer = (intent: Intent): void =>
    intent.type === 'keep-only'
      ? changes.openDialog({ kind: 'intent', title: `Keep only some skills of ${intent.plugin}`, intent })
      : changes.send(intent);
  return (
    <ChangesContext value={changes}>
      <PendingProvider>
        {children}
        {dialog && <ChangeDialog request={dialog} onClose={() => setDialog(undefined)} />}
      </PendingProvider>
      <div role="status" aria-live="polite" className="pointer-events-none fixed bottom-22 left-5 z-30">
        {notice && <NoticeCard notice={notice} onOffer={takeOffer} onUndoOrRedo={undoOrRedo} onClose={setNotice} />}
      </div>
    </ChangesContext>
  );
}
