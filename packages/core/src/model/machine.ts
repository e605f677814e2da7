/** Where this user's Claude Code keeps its files, and the environment that it would start with. */
export interface Machine {
  /** Set for the example setup, which has no environment and runs no other program. */
  isDemo?: true;
  home: string;
  configDir: string;
  managedDir: string;
  /** `.claude.json` */
  stateFile: string;
  platform: string;
  env: Record<string, string | undefined>;
}

/** One way of starting Claude Code. */
export interface Scenario {
  /** The start directory. When it is null, only skills and settings that apply to every project are read. */
  project: string | null;
  addedDirs: string[];
  model: string | undefined;
  /** Files that Claude has read. Reading a file can load nested skills and skills with `paths`. */
  touchedFiles: string[];
  /** Skips the search of the project's subfolders, for callers that do not need nested skills. */
  skipsNested?: boolean;
  /** How many folders that search may enter, for a caller that can wait longer than the default allows. */
  maxFolders?: number | undefined;
  now: number;
}
