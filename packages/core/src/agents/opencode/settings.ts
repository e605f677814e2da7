import type { Open } from '../../base/entry.ts';
import { isRecord, recordOf, textsIn } from '../../base/json.ts';
import { joinPath, pathAndParents, resolvePath } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { Problem } from '../../model/problems.ts';
import { upToMarker } from '../shared/roots.ts';
import { jsonSettings, readSettings } from '../shared/settings-file.ts';
import { extraHomes, opencodeHome } from './folders.ts';
import { matchesWildcard } from './wildcard.ts';

export interface PermissionRule {
  /** The key under `permission`: `skill`, or a wildcard that covers it. */
  tool: string;
  pattern: string;
  action: unknown;
  file: string;
}

export interface OpencodeSettings {
  /** The last one that matches a name decides. */
  rules: PermissionRule[];
  extraFolders: string[];
}

const ACTIONS: unknown[] = ['allow', 'ask', 'deny'];
const BAD_ACTION = 'These settings cannot be read: a permission for skills is not "allow", "ask" or "deny".';

const SETTINGS = jsonSettings(
  ({ permission, skills, tools }) => ({
    permission: Object.entries(typeof permission === 'string' ? { '*': permission } : recordOf(permission)).filter(
      ([tool]) => matchesWildcard('skill', tool),
    ),
    hasTool: recordOf(tools).skill,
    paths: recordOf(skills).paths,
  }),
  { refuses: [] },
);

/** The start directory and its parents, up to the repository's root if there is one. */
export const directoriesOf = (open: Open, project: string | null): string[] =>
  project === null ? [] : (upToMarker(open, project) ?? pathAndParents(project));

/** Each file merges over those before it. */
export function settingsFiles(open: Open, machine: Machine, project: string | null): string[] {
  const filesIn = (folder: string): string[] =>
    ['opencode.json', 'opencode.jsonc'].map((name) => joinPath(folder, name));
  const directories = directoriesOf(open, project);
  const { OPENCODE_CONFIG } = machine.env;
  const files = [
    `${opencodeHome(machine)}/config.json`,
    ...filesIn(opencodeHome(machine)),
    ...(OPENCODE_CONFIG ? [resolvePath(project ?? machine.home, OPENCODE_CONFIG)] : []),
    ...[...directories].reverse().flatMap(filesIn),
    ...[...directories.map((directory) => joinPath(directory, '.opencode')), ...extraHomes(machine)].flatMap(filesIn),
  ];
  return [...new Set(files)];
}

export function readOpencodeSettings(
  open: Open,
  machine: Machine,
  project: string | null,
  problems: Problem[],
): OpencodeSettings {
  // A key that a later file sets again keeps its first place, as in a merge of objects.
  const tools = new Map<string, { isMap: boolean; rules: Map<string, PermissionRule> }>();
  let toolRules: PermissionRule[] = [];
  let extraFolders: string[] = [];
  for (const file of settingsFiles(open, machine, project)) {
    const keys = readSettings(open(file), SETTINGS, problems);
    if (!keys) continue;
    if (keys.paths !== undefined) extraFolders = textsIn(keys.paths);
    if (keys.hasTool !== undefined)
      toolRules = [{ tool: 'skill', pattern: '*', action: keys.hasTool ? 'allow' : 'deny', file }];
    for (const [tool, value] of keys.permission) {
      const isMap = isRecord(value);
      const earlier = tools.get(tool);
      const rules = isMap && earlier?.isMap ? earlier.rules : new Map<string, PermissionRule>();
      for (const [pattern, action] of Object.entries(isMap ? value : { '*': value }))
        rules.set(pattern, { tool, pattern, action, file });
      if ([...rules.values()].some((rule) => rule.file === file && !ACTIONS.includes(rule.action)))
        problems.push({ severity: 'error', file, message: BAD_ACTION });
      tools.set(tool, { isMap, rules });
    }
  }
  const rules = [...tools.values()].flatMap((tool) => [...tool.rules.values()]);
  return { rules: tools.has('skill') ? rules : [...toolRules, ...rules], extraFolders };
}

export const decidingRule = (rules: PermissionRule[], name: string): PermissionRule | undefined =>
  rules.filter(({ pattern }) => matchesWildcard(name, pattern)).at(-1);
