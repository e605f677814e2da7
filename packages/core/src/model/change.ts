import type { KeyEdit } from '../base/edit-json.ts';
import { Refusal } from '../base/refusal.ts';
import type { Splice } from '../base/splices.ts';
import type { AgentId } from './agent-ids.ts';
import type { Intent } from './intent.ts';
import type { OfferedSkill } from './pack.ts';
import type { OwnScope, Scope } from './scopes.ts';
import type { SwitchableId, SwitchEdit } from './switches.ts';

export type MapSection = 'skillOverrides' | 'enabledPlugins';
/** In the `hooks` section, Skillscope reads and writes only its own reminder hook. */
export type Section = MapSection | 'top-level' | 'hooks';

// Operations use real paths (with links resolved), so that a write never replaces a link with a regular file.

export interface SetKeys {
  type: 'set-keys';
  file: string;
  section: Section;
  edits: KeyEdit[];
  /** The size past which Claude Code ignores the file. */
  maxBytes?: number;
  /** The git exclude file and the pattern to add to it, if this operation creates the settings file. */
  gitExclude?: { file: string; pattern: string };
}

/** Creates, edits or removes a text file, provided that it still holds `before`. */
export interface WriteText {
  type: 'write-text';
  file: string;
  before: string | null;
  splices: Splice[];
  removes: boolean;
  /** Describes the change to a settings file in words, because the file's text must not be shown. */
  described?: string[];
}

/** Moves or copies a file, a link or a whole folder to a path that does not exist yet. */
export interface Move {
  type: 'move' | 'copy';
  from: string;
  to: string;
  /** The links that need a new target to keep pointing at the same file. `path` is relative to the moved folder. */
  relinks: { path: string; from: string; to: string }[];
}

/** The regular files of a folder, by their path inside it. */
export type FileContents = Map<string, { bytes: Uint8Array; isExecutable: boolean }>;

/** Creates the folder `file`, which does not exist yet, with these files. */
export interface Install {
  type: 'install';
  file: string;
  files: FileContents;
  /** The content hash of `files`. */
  hash: string;
  /** The hash by which the pristine copy is found. */
  keptAs: string;
}

/** Creates a link to a folder at `file`, which does not exist yet. */
export interface CreateLink {
  type: 'link';
  file: string;
  target: string;
}

/** Sets and removes entries of a lock file, and creates the file if need be. */
export interface EditLock {
  type: 'edit-lock';
  file: string;
  scope: OwnScope;
  edits: KeyEdit[];
  /** The files that new hashes stand for, to keep as pristine copies. */
  versions?: Map<string, FileContents>;
}

/** Sets and removes entries about skills in another agent's settings, and creates the file if need be. */
export interface SetSwitches extends Pick<SetKeys, 'file' | 'gitExclude'> {
  type: 'set-switches';
  agent: SwitchableId;
  edits: SwitchEdit[];
  /** Set for a project's file, which a redo must not create once the project has moved. */
  project?: string;
}

export type Operation = SetKeys | SetSwitches | WriteText | Move | Install | CreateLink | EditLock;

/** A change that the user may choose, labelled by its outcome. */
export interface Offer {
  label: string;
  intent: Intent;
}

/** A message for the user about a change, optionally with a better alternative. */
export interface Note {
  text: string;
  /** Set if it only says what other agents will load, and warns of nothing. */
  isOutcome?: boolean;
  offer?: Offer;
}

/** A skill name that a change removes or renames. */
export interface RemovedName {
  name: string;
  newName?: string;
  /** The scope of a renamed copy. It matters because a personal skill's name is used in other projects too. */
  scope?: Scope;
}

export interface Change {
  summary: string;
  /** Empty when the files already say what was asked. */
  operations: Operation[];
  notes: Note[];
  /** What the user must do for a running Claude Code to pick up the change. */
  reload: string;
  removedNames?: RemovedName[];
  /** The agents that it was asked for, which the preview covers even if they are not found on this machine. */
  agents?: AgentId[];
  /** For a change of packs: each skill that it could install. */
  offered?: OfferedSkill[];
  /** Where a skill comes back from the archive, so that the preview can say what it shadows. */
  restored?: { path: string; project: string | null };
}

/** A change that was made, as the history shows it. */
export interface ChangeEntry extends Pick<Change, 'summary' | 'reload'> {
  id: number;
  time: string;
  project: string | null;
  undone: boolean;
  operations: OperationView[];
}

/** An operation as it may be shown. It never holds the text of a settings file. */
export type OperationView = { inRepository?: boolean } & (
  | Pick<SetKeys, 'type' | 'file' | 'section' | 'edits'>
  | Move
  | { type: 'create' | 'edit' | 'remove'; file: string; lines: string[] }
);

/** Refuses a write that would have no effect. The notes offer alternatives that work. */
export class NoEffect extends Refusal {
  readonly notes: Note[];

  constructor(notes: Note[]) {
    super(notes.map(({ text }) => text).join(' '));
    this.notes = notes;
  }
}
