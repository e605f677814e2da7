import type { Intent, Skill, State, WritableLayer } from '@skillscope/core/presentation';
import { useMutation, useMutationState, useQueryClient } from '@tanstack/react-query';
import { createContext, type ReactElement, type ReactNode, use, useState } from 'react';
import { type ApiError, write } from '../api/client.ts';
import { useOverview } from '../api/use-read.ts';
import { scenarioOf, useUrlState } from '../url-state.ts';
import { type Notice, NoticeCard } from './notice.tsx';

const LAYER_KEY = 'skillscope-layer';

interface Editing {
  isReadOnly: boolean;
  /** Where changes are saved. */
  layer: WritableLayer;
  setLayer(layer: WritableLayer): void;
  send(intent: Intent): void;
  undo(id: number): void;
  /** The state to show: one that is still being saved, else the skill's own. */
  stateOf(skill: Skill): State;
}

const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => use(EditingContext) as Editing;

/** Sends every change of the page, one after the other, and shows what came of the last. */
export function EditingProvider({ children }: { children: ReactNode }): ReactElement {
  const { mode, layers, defaultLayer } = useOverview();
  const scenario = scenarioOf(useUrlState());
  const queryClient = useQueryClient();
  const [notice, setNotice] = useState<Notice>();
  const [rememberedLayer, rememberLayer] = useState(() => localStorage.getItem(LAYER_KEY));

  // A change counts as pending until the page has the files' new state, so a control never flicks back.
  const shared = { scope: { id: 'files' }, onSettled: () => queryClient.invalidateQueries() };
  const change = useMutation({
    ...shared,
    mutationKey: ['change'],
    mutationFn: (intent: Intent) => write('changes', scenario, intent),
    onSuccess: ({ id, summary, notes, reload }) =>
      setNotice(
        id === null
          ? { title: 'Nothing to change: that layer already says so', notes }
          : { title: summary, detail: reload, notes, undoId: id },
      ),
    onError: ({ message, confirmPath }: ApiError, intent) =>
      setNotice({
        title: 'Nothing was saved',
        isError: true,
        notes: [
          {
            text: message,
            ...(confirmPath && {
              offer: { label: 'Write there all the same', intent: { ...intent, confirmedPath: confirmPath } },
            }),
          },
        ],
      }),
  });
  const undo = useMutation({
    ...shared,
    mutationFn: (id: number) => write('undo', scenario, { id }),
    onSuccess: ({ summary, reload }) => setNotice({ title: `Undone: ${summary}`, detail: reload, notes: [] }),
    onError: ({ message }) => setNotice({ title: 'Nothing was undone', isError: true, notes: [{ text: message }] }),
  });
  const pending = useMutationState({
    filters: { mutationKey: ['change'], status: 'pending' },
    select: ({ state }) => state.variables as Intent,
  });

  const editing: Editing = {
    isReadOnly: mode === 'read-only',
    layer: layers.find(({ layer }) => layer === rememberedLayer)?.layer ?? defaultLayer,
    setLayer(layer) {
      localStorage.setItem(LAYER_KEY, layer);
      rememberLayer(layer);
    },
    send: change.mutate,
    undo: undo.mutate,
    stateOf({ name, plugin, state }) {
      const wanted = pending.findLast((intent) =>
        intent.type === 'set-plugin' ? intent.plugin === plugin : !plugin && intent.names.includes(name),
      )?.state;
      return wanted && wanted !== 'inherit' ? wanted : state;
    },
  };
  return (
    <EditingContext value={editing}>
      {children}
      <div role="status" className="pointer-events-none fixed bottom-22 left-5 z-20">
        {notice && <NoticeCard notice={notice} onOffer={editing.send} onUndo={editing.undo} onClose={setNotice} />}
      </div>
    </EditingContext>
  );
}
