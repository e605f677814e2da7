import type { Intent, Skill, WritableLayer } from '@skillscope/core/presentation';
import type { Writes } from '@skillscope/server/api';
import { createContext, use } from 'react';

/** Says which dialog to open. Each one ends in a preview. */
export type DialogRequest =
  | { kind: 'intent'; title: string; intent: Intent }
  | { kind: 'skill'; skill: Skill }
  | { kind: 'keep-only'; plugin: string; id: string }
  | { kind: 'new-skill' };

export type UndoOrRedo = 'undo' | 'redo';

export interface SendOptions {
  previewed?: string;
  onDone?(): void;
  /** Runs after the change is saved or refused. */
  onSettled?(): void;
}

export interface Changes {
  isReadOnly: boolean;
  /** Where states are saved. */
  layer: WritableLayer;
  setLayer(layer: WritableLayer): void;
  send(intent: Intent, options?: SendOptions): void;
  /** Without an id, it takes the last change that can be undone or redone here, if there is one. */
  undoOrRedo(action: UndoOrRedo, id?: number): void;
  /** Opens a dialog that ends in a preview. */
  openDialog(request: DialogRequest): void;
  dismissNotice(): void;
  openInEditor(target: Writes['open']['body']): void;
}

export const ChangesContext = createContext<Changes | undefined>(undefined);

export const useChanges = (): Changes => use(ChangesContext) as Changes;
