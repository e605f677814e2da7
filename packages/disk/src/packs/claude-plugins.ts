// Marketplace plugins: Skillscope previews a change, and the user's own `claude` makes it.

import {
  type ClaudeCall,
  commandLineOf,
  type Fetched,
  howToReverse,
  isWithin,
  type Open,
  type PluginOutcome,
  type PluginPlan,
  type PluginPreview,
  type PluginRequest,
  type Progress,
  planPlugins,
  previewOfPlugins,
  RELOAD_PLUGINS,
  Refusal,
  type Skill,
  type Source,
  surprisesOfPlugins,
  undoOfPlugins,
} from '@skillscope/core';
import { previewFilesOf } from '../changes/preview-files-of.ts';
import { hashOf } from '../changes/safe-write.ts';
import { FileCache, openUncached } from '../files/file-cache.ts';
import type { Request } from '../request.ts';
import { findClaude } from '../trials/find-claude.ts';
import { contentsOf } from '../trust.ts';
import type { Workspace } from '../workspace.ts';
import { writerOf } from '../writing.ts';
import { type Claude, callClaudePlugin } from './claude-plugin-call.ts';
import { fetchSource } from './fetch-source.ts';

interface Options {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

interface ChangeOptions extends Options {
  /** The fingerprint of the preview that the user agreed to. If the change would now differ, it is refused. */
  previewed: string;
  /** Claude Code is started only in the normal mode. */
  mode: 'normal' | 'demo' | 'read-only';
  /** For each call. */
  timeLimit?: number;
}

/** What installing, updating or removing plugins would do. It may fetch, and never starts `claude`. */
export async function previewPlugins(
  workspace: Workspace,
  request: Request,
  wanted: PluginRequest,
  options: Options = {},
): Promise<PluginPreview & { fingerprint: string }> {
  const { preview, fingerprint } = await planned(workspace, request, wanted, options);
  return { ...preview, fingerprint };
}

async function planned(
  workspace: Workspace,
  request: Request,
  wanted: PluginRequest,
  options: Options,
): Promise<{ plan: PluginPlan; preview: PluginPreview; fingerprint: string }> {
  // A cache of its own keeps a marketplace's files from being watched, and is never stale.
  const files = new FileCache();
  const before = workspace.inventory(request, files.open);
  const fetches = new Map<string, Promise<Fetched>>();
  const fetch = (source: Source, commit?: string): Promise<Fetched> => {
    const id = JSON.stringify([source, commit]);
    const fetched =
      fetches.get(id) ?? fetchSource(workspace, source, { ...options, commit, project: before.snapshot.project });
    fetches.set(id, fetched);
    return fetched;
  };
  // Fetches make folders after the files above were read.
  const plan = await planPlugins(
    (path) => (isWithin(workspace.dataDir, path) ? new FileCache() : files).open(path),
    before.snapshot,
    wanted,
    fetch,
  );
  options.signal?.throwIfAborted();
  const openAfter = previewFilesOf(new FileCache(), plan.expected).open;
  const stateOf = (open: Open, inventory = workspace.inventory(request, open)) => ({
    inventory,
    open,
    contentsOf: (skill: Skill) => contentsOf(skill, open),
  });
  const preview = previewOfPlugins(wanted, plan, stateOf(files.open, before), stateOf(openAfter));
  const commits = (await Promise.allSettled(fetches.values())).map((one) => 'value' in one && one.value.commit);
  return { plan, preview, fingerprint: hashOf(JSON.stringify([preview, commits])) };
}

export function refuseToStartClaude(mode: ChangeOptions['mode']): void {
  if (mode !== 'normal') throw new Refusal(`With --${mode}, Skillscope never starts Claude Code.`);
}

/** Has `claude` make the change that was previewed. A `Refusal` says how far it came. */
export async function changePlugins(
  workspace: Workspace,
  request: Request,
  wanted: PluginRequest,
  { previewed, mode, timeLimit, ...options }: ChangeOptions,
): Promise<PluginOutcome> {
  refuseToStartClaude(mode);
  const { plan, preview, fingerprint } = await planned(workspace, request, wanted, options);
  if (fingerprint !== previewed)
    throw new Refusal('The plugin or your setup has changed since that preview. Look at it again.', 'not-written');
  const { calls } = plan;
  const { summary } = preview;
  if (calls.length === 0) return { id: null, summary, notes: preview.notes, undo: '', reload: preview.reload };

  const project = workspace.realProject(request.project);
  const claude = await claudeFor(workspace, project, calls);
  const line = { project, summary, reload: RELOAD_PLUGINS, reverse: howToReverse(calls) };
  // The line comes first, so that undo stops at it even if Skillscope is killed.
  const id = await writerOf(workspace).recordClaudeChange(line);
  for (const [index, call] of calls.entries()) {
    options.onProgress?.({ step: `Running ${commandLineOf(call)}`, fraction: index / calls.length });
    const recordsBefore = pluginRecordsOf(workspace, request);
    const failure = await callClaudePlugin(claude, call, options.signal, timeLimit).catch(({ message }) => message);
    if (failure === undefined) continue;
    workspace.files.recheck();
    const stopped = `\`${commandLineOf(call)}\` did not succeed. ${failure}`;
    const done = calls.slice(0, pluginRecordsOf(workspace, request) === recordsBefore ? index : index + 1);
    const isUnchanged = done.every(({ command }) => command === 'marketplace update');
    await writerOf(workspace).amendClaudeChange(
      id,
      isUnchanged ? undefined : { summary: `${summary} (not finished)`, reverse: howToReverse(done) },
    );
    if (isUnchanged) throw new Refusal(`${stopped} Your plugins are as they were.`);
    throw new Refusal(`${stopped} Part of the change was made. ${undoOfPlugins(done)}`, 'partly-written');
  }
  workspace.files.recheck();
  const notes = surprisesOfPlugins(new FileCache().open, workspace.inventory(request), wanted, plan);
  return { id, summary, notes, undo: preview.undo, reload: RELOAD_PLUGINS };
}

async function claudeFor({ machine }: Workspace, project: string | null, calls: ClaudeCall[]): Promise<Claude> {
  const home = openUncached(machine.home).real;
  const claude = await findClaude({ project: project ?? home, home, env: machine.env });
  if (claude) return { ...claude, cwd: project ?? home };
  const lines = calls.map((call) => `\`${commandLineOf(call)}\``).join(', then ');
  throw new Refusal(`No \`claude\` is on the PATH. Install Claude Code and try again, or run ${lines}.`, 'not-written');
}

/** Tells whether a call that failed has changed anything. */
function pluginRecordsOf(workspace: Workspace, request: Request): string {
  const { open } = new FileCache();
  const { plugins, layers } = workspace.inventory(request, open).snapshot;
  return JSON.stringify([
    plugins.map(({ key, root }) => [key, root]),
    layers.map(({ values }) => [[...values.enabledPlugins], [...values.marketplaces.declared]]),
  ]);
}
