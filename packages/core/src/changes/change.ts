import type { State, WritableLayer } from '../settings/states.ts';

/** What the user wants. The page and the terminal send these, never operations. */
export type Intent = { layer: WritableLayer; confirmedPath?: string | undefined } & (
  | { type: 'set-state'; names: string[]; state: State | 'inherit' }
  | { type: 'set-plugin'; plugin: string; state: 'on' | 'off' | 'inherit' }
);

export type Section = 'skillOverrides' | 'enabledPlugins';

/** A missing `from` or `to` means that the key is absent. */
export interface KeyEdit {
  key: string;
  from?: unknown;
  to?: unknown;
}

export interface SetKeys {
  type: 'set-keys';
  /** The real path, so that a link to it stays a link. */
  file: string;
  section: Section;
  edits: KeyEdit[];
  /** The size past which Claude Code ignores the file. */
  maxBytes?: number;
  /** Where to tell git to ignore the file, should this operation create it. */
  gitExclude?: { file: string; pattern: string };
}

export type Operation = SetKeys;

/** Something the user should know about a change, with what would work better where there is such a thing. */
export interface Note {
  text: string;
  offer?: { label: string; intent: Intent };
}

export interface Change {
  summary: string;
  /** Empty when the files already say what was asked. */
  operations: Operation[];
  notes: Note[];
  /** What a running Claude Code needs in order to notice. */
  reload: string;
}

/** A change that was made, as the history shows it. */
export interface ChangeEntry extends Omit<Change, 'notes'> {
  id: number;
  time: string;
  project: string | null;
  undone: boolean;
}
