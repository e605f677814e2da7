import type { Open } from '../base/entry.ts';
import type { Splice } from '../base/splices.ts';
import type { AgentId } from './agent-ids.ts';
import type { Machine } from './machine.ts';
import type { AgentSkill } from './other-agent.ts';
import type { WritableLayer } from './states.ts';

/** The agents other than Claude Code that have a setting for one skill. */
export type SwitchableId = Exclude<AgentId, 'claude' | 'cursor'>;

export type SwitchValue = string | boolean;

/** A change to one entry about skills in another agent's settings. A missing side means that there is no entry. */
export interface SwitchEdit {
  key: string;
  from?: SwitchValue | undefined;
  to?: SwitchValue | undefined;
  /** Set if the entry moves to the end, where it outranks the others: the key that followed it. */
  wasBefore?: string | undefined;
}

/** Why a settings file cannot be edited. It never quotes the file, which may hold secrets. */
export class SettingsFault extends Error {
  readonly line: number;

  constructor(cause: string, line: number) {
    super(cause);
    this.line = line;
  }
}

/** The entries about skills in one agent's settings. Each function throws a `SettingsFault` for a file that is invalid. */
export interface SwitchFormat {
  /** `rest` stands for the other settings, and serves only to check that an edit left them alone. */
  read(text: string): { entries: Map<string, SwitchValue>; rest: unknown };
  /**
   * Returns the next edit towards giving `key` this value, or nothing once it has it. Small edits keep the text
   * between them out of the history. A new entry goes last, or in front of the key `before`.
   */
  nextEdit(text: string, key: string, value: SwitchValue | undefined, before?: string): Splice[];
  /** Returns the next edit towards removing the lists and tables that are left with no entry. */
  nextTidying(text: string): Splice[];
  describe(edit: SwitchEdit): string;
}

export interface SwitchRequest {
  open: Open;
  machine: Machine;
  /** The settings file, and its entries. */
  file: string;
  entries: Map<string, SwitchValue>;
  name: string;
  /** The real files of the skills that have this name. */
  copies: string[];
  isOn: boolean;
  layer: WritableLayer;
}

export interface SettingsPath {
  path: string;
  isPersonal: boolean;
}

export interface AgentSwitch {
  /** Returns the files of a layer in the order in which to try them, or why the agent has no such layer. */
  filesOf(
    open: Open,
    machine: Machine,
    layer: WritableLayer,
    here: { project: string; copies: AgentSkill[] },
  ): SettingsPath[] | string;
  /** Returns the ways to switch a skill in one file, the smallest first. */
  waysToSwitch(request: SwitchRequest): SwitchEdit[][];
  /** The rules in force for the skills of other names, where an edit could alter them. */
  rulesForOthers?(open: Open, machine: Machine, project: string | null, names: string[]): string[];
  /** Why a project's setting may have no effect. */
  trustStep?: string;
}
