import type { Entry } from '../base/entry.ts';

/** Where skills can be installed from. No field holds a credential. */
export type Source =
  | { kind: 'folder' | 'zip'; path: string }
  | {
      kind: 'git';
      url: string;
      /** `source` and `sourceType` as the `skills` CLI records them, such as `owner/repo` and `github`. */
      lockName: string;
      lockType: 'github' | 'gitlab' | 'git';
      ref?: string;
      /** The folder of the repository that a tree URL names. */
      subfolder?: string;
      /** The one skill that `owner/repo@skill` names. */
      skill?: string;
    };

/** A source whose files are on this disk. Intents name it by `id`. */
export interface Fetched {
  id: string;
  source: Source;
  /** The top of the repository, the unpacked zip file or the folder itself. It is never written. */
  root: string;
  /** For a folder, the commit that is checked out there. Its files may have been edited since: see `commitToRecord`. */
  commit: string | null;
  /** What the repository or the zip file holds and `root` does not. */
  leftOut: LeftOut[];
  /** From a repository: the git tree id of each skill's folder, by the path of its SKILL.md. */
  treeIds?: Record<string, string>;
}

export interface LeftOut {
  path: string;
  /** A clause that can follow a colon. */
  because: string;
}

/** A skill that a source offers. */
export interface SourceSkill {
  /** The front matter name, by which lock files know it. */
  name: string;
  /** The folder that it is installed as, which is its name in Claude Code. */
  folderName: string;
  description: string;
  /** Its SKILL.md, relative to the source's root. */
  skillPath: string;
  folder: Entry;
  /** The files to install, by their path inside the skill. */
  files: Map<string, Entry>;
  /** What is in its folder and is not installed, with the reason. */
  leftOut: LeftOut[];
}

/** How far a slow step has come. `fraction` is null where that is unknown. */
export interface Progress {
  step: string;
  fraction: number | null;
}

/** A skill of a source or a lock file, and what a change does with it. */
export interface OfferedSkill {
  /** Its name in the source, by which an intent chooses it. */
  name: string;
  description: string;
  installAs: string;
  outcome: 'install' | 'replace' | 'link' | 'installed' | 'taken' | 'not-chosen' | 'failed';
  /** The folder, link or lock file that holds its name. */
  takenBy: string | null;
  /** Whether that is this very skill, from an earlier install. */
  isInstalled: boolean;
  leftOut: SourceSkill['leftOut'];
  failure?: string;
}
