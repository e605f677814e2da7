import { parse, TomlError } from 'smol-toml';
import type { Open } from '../../base/entry.ts';
import { listOf, recordOf, textOf, textsIn } from '../../base/json.ts';
import { expandHome, resolvePath } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { Problem } from '../../model/problems.ts';
import { type Parsed, readSettings, settingsFormat } from '../shared/settings-file.ts';
import { codexHome } from './folders.ts';

/** One `[[skills.config]]` table. */
interface SkillSwitch {
  name: string | undefined;
  path: string | undefined;
  enabled: boolean;
}

export interface CodexSettings {
  switches: SkillSwitch[];
  sendsList: boolean;
  sendsDescriptions: boolean;
  hasBundled: boolean;
  maxTokens: number | undefined;
  rootMarkers: string[];
}

function skillKeys(all: Record<string, unknown>): Parsed<CodexSettings> {
  const skills = recordOf(all.skills);
  const tables = listOf(skills.config).map(recordOf);
  if (tables.some(({ enabled }) => typeof enabled !== 'boolean'))
    return { fault: { cause: 'a [[skills.config]] table lacks enabled = true or enabled = false' } };
  return { keys: settingsOf(all) };
}

function settingsOf(all: Record<string, unknown>): CodexSettings {
  const skills = recordOf(all.skills);
  const maxTokens = Number(skills.max_context_tokens);
  return {
    switches: listOf(skills.config)
      .map(recordOf)
      .map(({ name, path, enabled }) => ({ name: textOf(name), path: textOf(path), enabled: enabled === true })),
    sendsList: skills.include_instructions !== false,
    sendsDescriptions: recordOf(all.features).omit_skill_descriptions === false,
    hasBundled: recordOf(skills.bundled).enabled !== false,
    maxTokens: maxTokens > 0 ? maxTokens : undefined,
    rootMarkers: all.project_root_markers === undefined ? ['.git'] : textsIn(all.project_root_markers),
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

/** Only the user's file counts: Codex ignores a project's skill switches. Each `path` is returned as a real path. */
export function readCodexSettings(open: Open, machine: Machine, problems: Problem[]): CodexSettings {
  const settings = readSettings(open(codexConfigFile(machine)), CONFIG, problems) ?? settingsOf({});
  const realPath = (path: string): string => open(resolvePath(codexHome(machine), expandHome(path, machine.home))).real;
  return { ...settings, switches: settings.switches.map((one) => ({ ...one, path: one.path && realPath(one.path) })) };
}
