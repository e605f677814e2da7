import type { Intent, Skill, State, WritableLayer } from '@skillscope/core/presentation';
import type { Writes } from '@skillscope/server/api';
import { useMutation, useMutationState, useQueryClient } from '@tanstack/react-query';
import { createContext, type ReactElement, type ReactNode, use, useState } from 'react';
import { type ApiError, write } from '../api/client.ts';
import { useOverview } from '../api/use-read.ts';
import type { Question } from '../changes/dialogs.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { scenarioOf, useUrlState } from '../url-state.ts';
import { type Notice, NoticeCard, noticeOfChange, noticeOfRefusal } from './notice.tsx';

const QuestionDialog = onDemand(() => import('../changes/dialogs.tsx'));

const LAYER_KEY = 'skillscope-layer';

interface Sending {
  previewed?: string;
  onDone?(): void;
  /** Saved or refused. */
  onSettled?(): void;
}

interface Editing {
  isReadOnly: boolean;
  isBusy: boolean;
  /** Where states are saved. */
  layer: WritableLayer;
  setLayer(layer: WritableLayer): void;
  send(intent: Intent, sending?: Sending): void;
  undo(id: number): void;
  /** Opens a dialog that ends in a preview. */
  ask(question: Question): void;
  openInEditor(target: Writes['open']['body']): void;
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
  const [question, ask] = useState<Question>();
  const [rememberedLayer, rememberLayer] = useState(() => localStorage.getItem(LAYER_KEY));

  // A change counts as pending until the page has the files' new state, so a control never flicks back.
  const shared = { scope: { id: 'files' }, onSettled: () => queryClient.invalidateQueries() };
  const change = useMutation({
    ...shared,
    mutationKey: ['change'],
    mutationFn: ({ intent, previewed }: Sending & { intent: Intent }) =>
      write('changes', scenario, { intent, previewed }),
    onSuccess(outcome, { onDone }) {
      setNotice(noticeOfChange(outcome));
      onDone?.();
    },
    onError: (error: ApiError, { intent }) => setNotice(noticeOfRefusal('Nothing was saved', error, intent)),
    onSettled: (_outcome, _error, { onSettled }) => shared.onSettled().then(onSettled),
  });
  const undo = useMutation({
    ...shared,
    mutationFn: (id: number) => write('undo', scenario, { id }),
    onSuccess: ({ summary, reload }) => setNotice({ title: `Undone: ${summary}`, detail: reload, notes: [] }),
    onError: (error: ApiError) => setNotice(noticeOfRefusal('Nothing was undone', error)),
  });
  const open = useMutation({
    mutationFn: (target: Writes['open']['body']) => write('open', scenario, target),
    onError: (error: ApiError) => setNotice(noticeOfRefusal('It was not opened', error)),
  });
  const pending = useMutationState({
    filters: { mutationKey: ['change'], status: 'pending' },
    select: ({ state }) => (state.variables as { intent: Intent }).intent,
  });

  const editing: Editing = {
    isReadOnly: mode === 'read-only',
    isBusy: pending.length > 0,
    layer: layers.find(({ layer }) => layer === rememberedLayer)?.layer ?? defaultLayer,
    setLayer(layer) {
      localStorage.setItem(LAYER_KEY, layer);
      rememberLayer(layer);
    },
    send: (intent, sending) => change.mutate({ intent, ...sending }),
    undo: undo.mutate,
    ask,
    openInEditor: open.mutate,
    stateOf: (skill) => pending.reduce((state, intent) => stateAfter(intent, skill) ?? state, skill.state),
  };
  return (
    <EditingContext value={editing}>
      {children}
      {question && <QuestionDialog question={question} onClose={() => ask(undefined)} />}
      <div role="status" aria-live="polite" className="pointer-events-none fixed bottom-22 left-5 z-30">
        {notice && <NoticeCard notice={notice} onOffer={editing.send} onUndo={editing.undo} onClose={setNotice} />}
      </div>
    </EditingContext>
  );
}

function stateAfter(intent: Intent, { name, plugin }: Skill): State | undefined {
  if (!('state' in intent) || intent.state === 'inherit') return undefined;
  const covers = intent.type === 'set-plugin' ? intent.plugin === plugin : !plugin && intent.names.includes(name);
  return covers ? intent.state : undefined;
}
