import type { Entry } from '../../../base/entry.ts';
import { arrayOf, check, each, mapOf, oneOf, rule, shape, text } from '../../../base/expectations.ts';
import { listOf, recordOf, textOf } from '../../../base/json.ts';
import { isAbsolute, resolvePath } from '../../../base/paths.ts';
import { findRepository } from '../../../base/repository.ts';
import { readCheckedJson, reportUnusable } from './checked-json.ts';
import { cachedCopies, type PluginContext, type PluginFault } from './plugin.ts';

export interface InstallRecord {
  scope: string;
  projectPath: string | undefined;
  version: string | undefined;
  /** Undefined if the recorded path is relative, which Claude Code never follows. */
  root: Entry | undefined;
  appliesHere: boolean;
}

export interface InstallRecords {
  file: string;
  byKey: Map<string, InstallRecord[]>;
  /** One faulty record makes Claude Code ignore them all. */
  fault: PluginFault | undefined;
}

const RECORD = shape(each(text, 'projectPath version installedAt lastUpdated gitCommitSha'), {
  scope: oneOf('managed', 'user', 'project', 'local'),
  installPath: text,
});
const RECORDS = shape(
  { plugins: mapOf(arrayOf(RECORD, 'a list of records')) },
  { version: rule('2', (version) => version === 2) },
);

export function readInstallRecords(context: PluginContext): InstallRecords {
  const file = context.folder.child('installed_plugins.json');
  const { value = {}, fault } = readCheckedJson(file, (json) =>
    recordOf(json).version === 1 ? [] : check(RECORDS, json, []),
  );
  const recordsOf = (key: string, stored: unknown): InstallRecord[] => {
    const current = {
      scope: 'user',
      installPath: cachedCopies(context.folder, key).child(String(recordOf(stored).version)).path,
    };
    return (value.version === 1 ? [current] : listOf(stored)).map((record) => recordFrom(context, recordOf(record)));
  };
  if (fault) reportUnusable(context.scan, file, fault);
  return {
    file: file.path,
    byKey: new Map(Object.entries(recordOf(value.plugins)).map(([key, stored]) => [key, recordsOf(key, stored)])),
    fault: fault && {
      ...fault,
      cause: `the install records are faulty (${fault.cause})`,
      next: 'Correct that file, or delete it and install your plugins again.',
      file: file.path,
    },
  };
}

function recordFrom(
  context: PluginContext,
  { scope, projectPath, version, installPath }: Record<string, unknown>,
): InstallRecord {
  return {
    scope: String(scope),
    projectPath: textOf(projectPath),
    version: textOf(version),
    root: openRecordedPath(context, textOf(installPath) ?? ''),
    appliesHere: scope === 'user' || scope === 'managed' || isThisProject(context, textOf(projectPath)),
  };
}

/** A relative path starts from the project, but counts only by its repository. */
function isThisProject({ open, project, repository }: PluginContext, path: string | undefined): boolean {
  if (!path || project === null) return false;
  const { real } = open(resolvePath(project, path));
  return (
    (real === project && isAbsolute(path)) ||
    (repository !== undefined && findRepository(open, real)?.mainCheckout === repository.mainCheckout)
  );
}

/**
 * A path that was recorded under another home, as in a container, leads nowhere here. Claude Code then looks for its
 * end, from `plugins/cache` or `plugins/marketplaces` on, in its own plugins folder.
 */
export function openRecordedPath({ open, folder }: PluginContext, path: string): Entry | undefined {
  const isOnWindows = !/^\/(?!\/)/.test(folder.path);
  const isWindowsPath = /^[a-z]:[\\/]/i.test(path) || (isOnWindows && path.startsWith('\\\\'));
  if (!isWindowsPath && !path.startsWith('/')) return undefined;
  const recorded = isWindowsPath && !isOnWindows ? undefined : open(path);
  if (recorded && recorded.type !== 'missing') return recorded;
  const end = /^.*\/plugins\/((?:cache|marketplaces)\/.+)/s.exec(path.replaceAll('\\', '/'))?.[1];
  return end === undefined ? recorded : open(resolvePath(folder.path, end));
}
