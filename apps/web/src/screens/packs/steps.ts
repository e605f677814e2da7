import type { OwnScope, PluginRequest } from '@skillscope/core/presentation';

/** What the dialog shows. Each step is previewed and agreed to by itself, and can lead to further ones. */
export type Step =
  | { kind: 'add' }
  | { kind: 'add-new'; pack: string; fetched: string; to: OwnScope; names: string[] }
  | { kind: 'update'; pack?: string }
  | { kind: 'remove'; pack: string }
  | { kind: 'sync' }
  | { kind: 'plugins'; wanted: PluginRequest };

/** Ends a step. `done` is the summary of the change that it made, if it made one. */
export type OnDone = (outcome?: { done?: string | undefined; next?: Step[] }) => void;

export const PLUGIN_VERBS = { install: 'Install', update: 'Update', remove: 'Remove' };

export const pluginSteps = (action: PluginRequest['action'], plugins: string[]): Step[] =>
  plugins.length > 0 ? [{ kind: 'plugins', wanted: { action, plugins } }] : [];
