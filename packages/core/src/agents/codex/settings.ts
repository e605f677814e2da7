import { parse, TomlError } from 'smol-toml';
import type { Open } from '../../base/entry.ts';
import { listOf, recordOf, textOf, textsIn } from '../../base/json.ts';
import { expandHome, joinPath, resolvePath } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { Problem } from '../../model/problems.ts';
import { upToMarker } from '../shared/roots.ts';
import { type Parsed, readSettings, settingsFormat } from '../shared/settings-file.ts';
import { codexHome } from './folders.ts';

/** One `[[skills.config]]` table. */
interface SkillSwitch {
  name: string | undefined;
  path: string | undefined;
  enabled: boolean;
}

/** The keys that shape the list. A trusted project's files can set these too. */
interface ListKeys {
  sendsList?: boolean;
  omitsDescriptions?: boolean;
  hasBundled?: boolean;
  maxTokens?: number;
  contextWindow?: number;
}

interface ConfigKeys {
  list: ListKeys;
  switches: SkillSwitch[];
  rootMarkers: string[];
  /** Whether each project is trusted, by its path. */
  trust: Map<string, boolean>;
}

export interface CodexSettings extends ListKeys {
  switches: SkillSwitch[];
  /** The start directory and its parents, up to the project's root. */
  directories: string[];
  /** The last file that shapes the list, or else the user's. */
  listFile: string;
}

function skillKeys(all: Record<string, unknown>): Parsed<ConfigKeys> {
  const tables = listOf(recordOf(all.skills).config).map(recordOf);
  if (tables.some(({ enabled }) => typeof enabled !== 'boolean'))
    return { fault: { cause: 'a [[skills.config]] table lacks enabled = true or enabled = false' } };
  return { keys: keysOf(all) };
}

const truthOf = (value: unknown): boolean | undefined => (typeof value === 'boolean' ? value : undefined);
const amountOf = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);

function keysOf(all: Record<string, unknown>): ConfigKeys {
  const skills = recordOf(all.skills);
  const list = Object.entries({
    sendsList: truthOf(skills.include_instructions),
    omitsDescriptions: truthOf(recordOf(all.features).omit_skill_descriptions),
    hasBundled: truthOf(recordOf(skills.bundled).enabled),
    maxTokens: amountOf(skills.max_context_tokens),
    contextWindow: amountOf(all.model_context_window),
  });
  const projects = Object.entries(recordOf(all.projects));
  return {
    list: Object.fromEntries(list.filter(([, value]) => value !== undefined)),
    switches: listOf(skills.config)
      .map(recordOf)
      .map(({ name, path, enabled }) => ({ name: textOf(name), path: textOf(path), enabled: enabled === true })),
    rootMarkers: all.project_root_markers === undefined ? ['.git'] : textsIn(all.project_root_markers),
    trust: new Map(projects.map(([path, project]) => [path, recordOf(project).trust_level === 'trusted'])),
  };
}

const CONFIG = settingsFormat((text) => {
  try {
    return skillKeys(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    // The library's message quotes the lines around the fault.
    return { fault: { cause: 'it is not valid TOML', ...(error instanceof TomlError && { line: error.line }) } };
  }
});

export const codexConfigFile = (machine: Machine): string => `${codexHome(machine)}/config.toml`;

/** Codex ignores a project's skill switches. Each switch's `path` is returned as a real path. */
export function readCodexSettings(
  open: Open,
  machine: Machine,
  project: string | null,
  problems: Problem[],
): CodexSettings {
  const userFile = open(codexConfigFile(machine));
  const { list, switches, rootMarkers, trust } = readSettings(userFile, CONFIG, problems) ?? keysOf({});
  const directories = project === null ? [] : (upToMarker(open, project, rootMarkers) ?? [project]);
  const realPath = (path: string): string => open(resolvePath(codexHome(machine), expandHome(path, machine.home))).real;
  const settings: CodexSettings = {
    ...list,
    switches: switches.map((one) => ({ ...one, path: one.path && realPath(one.path) })),
    directories,
    listFile: userFile.path,
  };
  for (const directory of [...directories].reverse()) {
    const file = open(joinPath(directory, '.codex/config.toml'));
    const isTrusted = trust.get(directory) ?? trust.get(directories.at(-1) ?? directory);
    const keys = isTrusted && file.real !== userFile.real ? readSettings(file, CONFIG, problems)?.list : undefined;
    if (keys && Object.keys(keys).length > 0) Object.assign(settings, keys, { listFile: file.path });
  }
  return settings;
}
