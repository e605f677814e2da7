import type { Format } from '../../../base/entry.ts';
import { describeFirst, type Fault } from '../../../base/expectations.ts';
import { isRecord, parseJson, recordOf, textOf, textsIn } from '../../../base/json.ts';
import { lineOfPath } from '../../../base/line-of-path.ts';
import { withoutBom } from '../../../base/text.ts';
import type { State } from '../../../model/states.ts';
import { MAX_SETTINGS_BYTES } from '../version.ts';
import { concernsSkills } from './deny-rules.ts';
import { isMarketplacePolicy, type MarketplaceSettings, marketplaceSettingsIn } from './marketplace-settings.ts';
import { reminderIn } from './reminder.ts';
import { findFaults } from './schema.ts';
import { findUnknownKeys, type UnknownKey } from './unknown-keys.ts';

/** The only environment variables that Skillscope keeps. The others may be secrets. */
const KEPT_VARIABLES =
  /^(SLASH_COMMAND_TOOL_CHAR_BUDGET|DISABLE_COMPACT|ANTHROPIC_(DEFAULT_(\w+_)?)?MODEL|CLAUDE_CODE_(DISABLE_\w+|MAX_CONTEXT_TOKENS|USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)|PLUGIN_(CACHE|SEED)_DIR|SAFE_MODE|SIMPLE))$/;

export type Variables = Record<string, string | undefined>;

export function keptVariables(env: unknown): Variables {
  const variables: Variables = {};
  for (const [name, value] of Object.entries(recordOf(env))) {
    if (KEPT_VARIABLES.test(name))
      variables[name] = typeof value === 'object' && value !== null ? '[object]' : String(value);
    // Record only that an API key is set, never its value.
    if (name === 'ANTHROPIC_API_KEY' && value) variables[name] = 'set';
    // The address of a gateway can hold a password.
    if (name === 'ANTHROPIC_BASE_URL')
      variables[name] = /^(https:\/\/api\.anthropic\.com\/?)?$/.test(`${textOf(value)}`) ? '' : 'set';
  }
  return variables;
}

const PLAIN_KEYS = [
  'agent',
  'model',
  'modelOverrides',
  'availableModels',
  'availableModelsMatch',
  'enforceAvailableModels',
  'deniedModels',
  'managedSourcesBehavior',
  'allowManagedPermissionRulesOnly',
  'skillListingMaxDescChars',
  'skillListingBudgetFraction',
  'allowManagedHooksOnly',
  'disableAllHooks',
  'disableBundledSkills',
  'disableCommandPluginSources',
  'disableSkillShellExecution',
  'disableWorkflows',
  'enableWorkflows',
  'strictPluginOnlyCustomization',
  'syncClaudeAiSkills',
] as const;
export type PlainKey = (typeof PLAIN_KEYS)[number];

/** The keys that concern skills. Nothing else of a settings file is kept, since the rest may hold secrets. */
export interface SettingsValues {
  /** The names of all top-level keys. */
  keys: string[];
  skillOverrides: Map<string, State>;
  enabledPlugins: Map<string, unknown>;
  hooks: Map<string, string>;
  plain: Partial<Record<PlainKey, unknown>>;
  env: Variables;
  denyRules: string[];
  unknownKeys: UnknownKey[];
  directoryMarketplaces: Map<string, string>;
  marketplaces: MarketplaceSettings;
}

export interface SettingsFault {
  cause: string;
  line?: number;
}

interface SettingsContent {
  values: SettingsValues;
  /** Why Claude Code ignores the whole file. */
  fault?: SettingsFault;
  /** An invalid value in a managed file. Claude Code drops that key and keeps the rest. */
  dropped?: SettingsFault;
}

/** Claude Code reads settings as UTF-8, or as UTF-16 after its byte order mark, which is what PowerShell writes. */
export const settingsEncoding = (bytes: Uint8Array): 'utf-16le' | 'utf-8' =>
  bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';

const formatOf = (isManaged: boolean): Format<SettingsContent> => ({
  maxBytes: MAX_SETTINGS_BYTES,
  parse: (bytes) =>
    parseSettings(new TextDecoder(settingsEncoding(bytes), { ignoreBOM: true }).decode(bytes), isManaged),
});
export const SETTINGS_FILE = formatOf(false);
export const MANAGED_SETTINGS_FILE = formatOf(true);

export function parseSettings(source: string, isManaged = false): SettingsContent {
  const text = withoutBom(source);
  const { value, error } = text.trim() ? parseJson(text) : { value: {} };
  if (!isRecord(value)) return { values: valuesOf({}), fault: error ?? { cause: 'it is not a JSON object', line: 1 } };

  const faults = findFaults(value);
  const [first] = faults;
  if (!first) return { values: valuesOf(value) };
  const fault = { cause: describeFirst(faults) ?? '', line: lineOfPath(text, first.path) };
  return isManaged
    ? { values: valuesOf(withoutFaults(value, faults)), dropped: fault }
    : { values: valuesOf({}), fault };
}

/** Claude Code applies these even when the value has the wrong type, unless it is "false". */
const RESTRICTIONS: unknown[] = [
  'allowManagedHooksOnly',
  'disableCommandPluginSources',
  'disableBundledSkills',
  'disableWorkflows',
  'enforceAvailableModels',
  'allowManagedPermissionRulesOnly',
];

function withoutFaults(settings: Record<string, unknown>, faults: Fault[]): Record<string, unknown> {
  for (const { path } of faults) {
    const [key = '', member] = path;
    if (member !== undefined && (key === 'permissions' || key === 'enabledPlugins'))
      delete recordOf(settings[key])[member];
    else if (RESTRICTIONS.includes(key)) settings[key] = settings[key] !== 'false';
    else if (key === 'enableWorkflows') settings[key] = settings[key] === 'true';
    else if (key === 'availableModels') settings[key] = textsIn(settings[key]);
    else if (!isMarketplacePolicy(key)) delete settings[key];
  }
  return settings;
}

export function valuesOf(settings: Record<string, unknown>): SettingsValues {
  const mapOf = <T>(value: unknown): Map<string, T> =>
    new Map(Object.entries(recordOf(value)).filter(([key]) => key !== '__proto__') as [string, T][]);
  const directoryMarketplaces = new Map<string, string>();
  for (const [name, declaration] of mapOf(settings.extraKnownMarketplaces)) {
    const { source, path } = recordOf(recordOf(declaration).source);
    if (source === 'directory' && typeof path === 'string') directoryMarketplaces.set(name, path);
  }
  return {
    keys: Object.keys(settings),
    skillOverrides: mapOf(settings.skillOverrides),
    enabledPlugins: mapOf(settings.enabledPlugins),
    hooks: reminderIn(settings.hooks),
    plain: Object.fromEntries(PLAIN_KEYS.map((key) => [key, settings[key] ?? undefined])),
    env: keptVariables(settings.env),
    denyRules: textsIn(recordOf(settings.permissions).deny).filter(concernsSkills),
    unknownKeys: findUnknownKeys(settings),
    directoryMarketplaces,
    marketplaces: marketplaceSettingsIn(settings),
  };
}
