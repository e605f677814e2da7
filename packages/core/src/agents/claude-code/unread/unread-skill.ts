import type { Gap } from '../../../model/problems.ts';
import type { Reason } from '../../../model/reasons.ts';

/** Why Claude Code never opens a file that looks like a skill. `reports/explain-unread.ts` puts each into words. */
export type UnreadCause =
  | { code: 'zipped'; holdsFolder: boolean }
  | { code: 'inside-skill'; outer: string }
  | { code: 'too-deep' | 'subagent' | 'not-markdown' }
  | { code: 'wrong-folder' | 'misspelt-folder' | 'other-agent'; folder: string }
  | { code: 'other-config'; folder: string }
  | { code: 'above-repository' | 'main-checkout' | 'other-project'; directory: string }
  | { code: 'nested'; directory: string; isIgnored: boolean }
  | { code: 'additional-directory'; directory: string; settingsFile: string }
  | { code: 'archived'; id: number }
  | { code: 'only-in-lock-file'; source: string; isUnlinked: boolean }
  // These are files of a plugin or of a marketplace.
  | { code: 'outside-plugin-folders' | 'left-out'; plugin: string; path: string; by: 'entry' | 'manifest' }
  | { code: 'only-in-marketplace'; plugin: string; isSameVersion: boolean }
  | { code: 'other-version'; plugin: string; version: string }
  | { code: 'not-installed' | 'only-cached'; plugin: string }
  | { code: 'not-added'; plugin: string; directory: string }
  | { code: 'inner-plugin'; plugin: string; directory: string }
  | { code: 'loose-plugin'; directory: string }
  | { code: 'in-no-plugin'; marketplace: string };

/** A file that looks like a skill or a command. */
export interface Candidate {
  name: string;
  kind: 'skill' | 'command' | 'zip';
  file: string;
  /** What would keep it from loading even if its plugin were read. */
  fault?: Reason | undefined;
}

export interface UnreadSkill extends Candidate {
  /** The front matter `name`. It is matched against, and never shown. */
  declaredName: string | undefined;
  /** The prefix of the plugin that holds it. */
  prefix: string | undefined;
  /** Where the user would want it. */
  scope: 'personal' | 'project';
  cause: UnreadCause;
  /** Whether it is plainly meant to load, so that `check` reports it without being asked. */
  isMistake: boolean;
}

/** A plugin that a marketplace offers and that is not installed here. */
export interface OfferedPlugin {
  key: string;
  catalogue: string;
  /** A plugin from another repository has no files on this machine. */
  hasFiles: boolean;
  /** The marketplace's folder, if Claude Code has no record of that marketplace. */
  notAddedAt: string | undefined;
}

export interface SearchResult {
  found: UnreadSkill[];
  offered: OfferedPlugin[];
  /** The existing folders that were searched, besides those that Claude Code reads. */
  places: string[];
  gaps: Gap[];
}
