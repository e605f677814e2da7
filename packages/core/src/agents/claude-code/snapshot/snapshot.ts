import type { Open } from '../../../base/entry.ts';
import type { Repository } from '../../../base/repository.ts';
import type { Machine, Scenario } from '../../../model/machine.ts';
import type { Problem } from '../../../model/problems.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import type { AbsentPlugin } from '../plugins/absent-plugins.ts';
import type { Plugin } from '../plugins/plugin.ts';
import type { Marketplace } from '../publishing/marketplace.ts';
import type { OwnPlugin } from '../publishing/own-plugins.ts';
import type { LayerFile } from '../settings/layers.ts';
import type { Settings } from '../settings/merge.ts';
import type { BuiltIn } from '../version.ts';
import type { UserState } from './user-state.ts';

/** Everything read from disk. Each list is in Claude Code's reading order and includes files that do not load. */
export interface Snapshot {
  machine: Machine;
  project: string | null;
  repository: Repository | undefined;
  skills: SkillFile[];
  commands: SkillFile[];
  nested: SkillFile[];
  synced: SkillFile[];
  plugins: Plugin[];
  absentPlugins: AbsentPlugin[];
  /**
   * The plugins once the seeds' marketplaces are registered, and the index of the first read that loads plugins again
   * even if no skill joins. Only read if there are seeds and files in play.
   */
  onceSeeded?: { plugins: Plugin[]; reloadRead: number | undefined };
  builtIns: BuiltIn[];
  /** Lowest layer first. */
  layers: LayerFile[];
  settings: Settings;
  user: UserState;
  /** Holds the install records, the cache and each plugin's data. */
  pluginsDir: string;
  /** The folders that were searched for skills, commands and plugins. */
  searched: string[];
  /** Real paths that Skillscope never writes, nor anything below them. */
  readOnlyPaths: string[];
  problems: Problem[];
  /** Only when an author checks a folder. */
  checkedFolder?: CheckedFolder;
}

interface CheckedFolder {
  top: string;
  marketplaces: Marketplace[];
  plugins: OwnPlugin[];
  /** The files of the skills that are checked although nothing in the folder would load them. */
  leftOut: string[];
}

/** Every skill and command file of a snapshot. */
export const filesOf = ({ skills, commands, nested, synced, plugins }: Snapshot): SkillFile[] =>
  [skills, commands, nested, synced, ...plugins.flatMap((plugin) => [plugin.skills, plugin.commands])].flat();

const MAX_OTHER_PROJECTS = 100;

/**
 * Returns a default scenario for each other project that Claude Code knows and that still exists, up to the latest 100.
 * `now` affects only which descriptions fit the listing's budget.
 */
export function otherProjectsOf(open: Open, { user, project }: Snapshot, now = 0): Scenario[] {
  const folders = user.projects
    .map((path) => open(path))
    .filter(({ type, real }) => type === 'directory' && real !== project);
  return [...new Set(folders.map(({ real }) => real))]
    .slice(-MAX_OTHER_PROJECTS)
    .map((other) => ({ project: other, addedDirs: [], touchedFiles: [], model: undefined, skipsNested: true, now }));
}
