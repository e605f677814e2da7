import type { Label } from '../../base/format.ts';
import type { Status } from '../../model/inventory.ts';
import type { Scope } from '../../model/scopes.ts';
import type { State } from '../../model/states.ts';
import type { PackKind } from '../../packs/pack.ts';

interface PackSkillRow {
  id: string;
  name: string;
  file: string;
  scope: Scope;
  state: State;
  status: Status;
  /** Whether it differs from what was installed. Null if that cannot be known, and `unknownBecause` is the sentence why. */
  modified: boolean | null;
  unknownBecause: string | null;
}

export interface PackRow {
  name: string;
  kind: PackKind;
  source: string;
  version: string | null;
  /** The folder of a plugin or a clone. */
  folder: string | null;
  skills: PackSkillRow[];
  /** What a lock file names and Claude Code does not find. `cause` is a sentence. */
  missing: { name: string; lockFile: string; cause: string }[];
  /** A sentence, if a newer version is already on disk. */
  behind: string | null;
  /** Edited, behind, missing, off or unknown, in a few words each. */
  marks: Label[];
  /** The characters that it takes of the listing, and their fraction of the listing. */
  columns: number;
  share: number;
  /** How many of its own descriptions are dropped. */
  dropped: number;
  /** How many dropped descriptions of other skills return without it. */
  returnWithout: number;
  /** How many descriptions would be dropped in all without it. */
  droppedWithout: number;
  /** Null if use is unknown. */
  uses: number | null;
  usedSkills: number;
  /** What it can run, counted by kind as on the Trust screen. */
  canRun: { kind: string; title: string; total: number }[];
}

export interface PacksReport {
  headline: string;
  packs: PackRow[];
  /** The user's skills that are in no pack. */
  yours: Pick<PackRow, 'columns' | 'share' | 'dropped' | 'uses' | 'usedSkills'> & { skills: number };
  /** Lock files that could not be read. Their skills count as "Yours". */
  problems: { file: string; message: string }[];
}

/** Where one skill came from. */
export interface SkillSource extends Pick<PackSkillRow, 'modified' | 'unknownBecause'> {
  pack: string;
  kind: PackKind;
  source: string;
  version: string | null;
  /** One sentence that names the pack, its source and its installer. */
  summary: string;
  /** For the editor: which installer would overwrite a change to the file. */
  overwriteWarning: string | null;
}
