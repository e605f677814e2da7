import type { Skill } from '../model/inventory.ts';
import type { LockEntry, LockFile } from './lock-files.ts';

/** `lock` is an entry in a lock file, written by the `skills` CLI or by Skillscope. */
export type PackKind = 'plugin' | 'lock' | 'gh' | 'clone';

export interface Locked {
  lockFile: LockFile;
  entry: LockEntry;
}

export interface PackSkill {
  skill: Skill;
  /** The real path of its SKILL.md or command file. */
  real: string;
  /** Set in a pack of the kind `lock`. */
  locked: Locked | undefined;
  /** The git tree id that `gh skill` recorded in its front matter. */
  ghTree: string | undefined;
}

/** An entry of a lock file for which Claude Code finds no skill. */
export interface MissingSkill extends Locked {
  /** The name that it would have in Claude Code. */
  name: string;
  /** Its folder in `.agents/skills`, if only the link to it is missing. */
  unlinkedFolder: string | undefined;
}

/** Where a skill came from. No field holds a credential. */
export interface Provenance {
  kind: PackKind;
  /** Such as `owner/repo`, or a plugin's key. */
  name: string;
  /** `owner/repo`, a URL or a path. */
  source: string;
  /** A version, a ref or the start of a commit. */
  version: string | null;
  /** The folder of a plugin or a clone. */
  root: string | undefined;
}

/** The skills from one source. No two packs have the same name. */
export interface Pack extends Provenance {
  skills: PackSkill[];
  missing: MissingSkill[];
}

export interface Packs {
  packs: Pack[];
  /** Every lock file that was looked for, those with a fault included. */
  lockFiles: LockFile[];
  /** By the id of a skill. */
  bySkill: Map<string, Pack>;
}
