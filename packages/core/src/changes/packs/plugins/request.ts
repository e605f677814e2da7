// What Skillscope asks of `claude plugin`, and what it expects to come of that.
import { isValidKey, type PluginContext } from '../../../agents/claude-code/plugins/plugin.ts';
import type { Snapshot } from '../../../agents/claude-code/snapshot/snapshot.ts';
import type { Entry, Open } from '../../../base/entry.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Note, Operation } from '../../../model/change.ts';
import type { Fetched, Source } from '../../../model/pack.ts';
import type { WritableLayer } from '../../../model/states.ts';

export interface PluginRequest {
  action: 'install' | 'update' | 'remove';
  /** Each as `NAME@MARKETPLACE`. */
  plugins: string[];
  /** By default a plugin is installed where settings name it, else for the project, and changed wherever it is installed. */
  scope?: WritableLayer | undefined;
}

/** One run of `claude plugin`. */
export interface ClaudeCall {
  /** Such as `install` or `marketplace add`. */
  command: string;
  options: string[];
  /** A plugin, or a marketplace or its source. */
  subject: string;
  /** Where it has to start, if not in the project. */
  directory?: string | undefined;
  /** The calls that take it back. There are none for an update. */
  reverse: Omit<ClaudeCall, 'reverse'>[];
}

export interface PluginChange {
  key: string;
  scope: WritableLayer;
  version: { before: string | null; after: string | null };
  /** The plugin that needs it, if it was not asked for. */
  neededBy: string | null;
  /** Why its files could not be read beforehand, or not all of them. */
  unread: string | null;
}

/** What is planned for one plugin that was asked for. */
export interface PluginStep {
  changes: (PluginChange & { files?: Entry | undefined })[];
  calls: ClaudeCall[];
  notes: Note[];
}

export interface PluginPlan extends PluginStep {
  /** The marketplaces that are added first, each from the source that the settings declare. */
  marketplaces: { name: string; source: string; declaredIn: string }[];
  skipped: { key: string; because: string }[];
  /** What Claude Code is expected to write. These are only ever applied in memory. */
  expected: Operation[];
}

export interface PluginPlanner {
  context: PluginContext;
  snapshot: Snapshot;
  fetch(source: Source, commit?: string): Promise<Fetched>;
}

export function pluginContextOf(open: Open, snapshot: Snapshot): PluginContext {
  const { pluginsDir, project, repository, settings, layers } = snapshot;
  const scan = { problems: [], entriesSeen: 0 };
  return { open, scan, folder: open(pluginsDir), seeds: [], project, repository, settings, layers };
}

/** Whether what was typed names a marketplace's plugin. */
export const isPluginKey = (typed: string): boolean =>
  isValidKey(typed) && !/@(skills-dir|builtin|inline|synced)$/.test(typed);

export function assertPluginKey(key: string): void {
  if (!isPluginKey(key)) throw new Refusal(`${key} is not the name of a marketplace's plugin, as in NAME@MARKETPLACE.`);
}

export const call = (command: string, subject: string, scope?: string): Omit<ClaudeCall, 'reverse'> => ({
  command,
  options: scope ? ['--scope', scope] : [],
  subject,
});

/** Claude Code would otherwise delete what the plugin has stored. */
export const uninstallCall = (key: string, scope: string): Omit<ClaudeCall, 'reverse'> => ({
  command: 'uninstall',
  options: ['--scope', scope, '--keep-data'],
  subject: key,
});
