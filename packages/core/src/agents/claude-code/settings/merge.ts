import type { Setting, State } from '../../../model/states.ts';
import { isTrue } from '../../../skill-file/fields.ts';
import { DEFAULT_BUDGET_FRACTION, DEFAULT_CAP } from '../version.ts';
import { deniesWholeTool } from './deny-rules.ts';
import type { LayerFile } from './layers.ts';
import { type ModelRules, modelRulesOf } from './model-rules.ts';
import type { PlainKey, Variables } from './settings-file.ts';

/** The environment variable or setting that switched a behaviour. `file` is undefined for the shell's variables. */
export interface Switch {
  by: string;
  file: string | undefined;
}

/** The subagent that runs the whole conversation. */
export interface MainAgent {
  name: string;
  /** The settings file that names it. */
  setIn: string;
  /** Undefined if it is built in or does not exist. */
  file: string | undefined;
  model: string | undefined;
  lacksSkillTool: boolean;
}

export interface Settings {
  overrides: Map<string, Setting<State>>;
  /** In order of first mention. */
  enabledPlugins: Map<string, Setting<unknown>>;
  directoryMarketplaces: Map<string, string>;
  env: Variables;
  model: Setting<unknown> | undefined;
  /** The model of the last conversation. It is used only if no flag, variable or setting names a model. */
  lastModel?: string | undefined;
  modelRules: ModelRules;
  agent: Setting<unknown> | undefined;
  /** What `agent` leads to, once the subagents' files are read. */
  mainAgent?: MainAgent | undefined;
  cap: number;
  budgetFraction: number;
  denyRules: Setting<string>[];
  listingDenied: Setting<string> | undefined;
  listingOff: Switch | undefined;
  /** Only the skills of added directories load, and Claude has no Skill tool. */
  simpleMode: Switch | undefined;
  safeMode: Switch | undefined;
  bundledOff: Switch | undefined;
  workflowsOff: Switch | undefined;
  syncOff: Switch | undefined;
  shellExecutionOff: Switch | undefined;
  /** What a policy allows from plugins only: `skills`, `hooks` and so on, or `*` for everything. */
  pluginsOnly: Setting<string[]> | undefined;
}

/** A project cannot set these. */
const USER_ONLY_VARIABLES = /^CLAUDE_CODE_(SAFE_MODE|SIMPLE|DISABLE_ATTACHMENTS|DISABLE_POLICY_SKILLS)$/;

/** Objects merge key by key, and the highest layer wins. `baseEnv` is the environment before settings are applied. */
export function mergeSettings(layers: LayerFile[], baseEnv: Variables): Settings {
  const from = <T>({ layer, file }: LayerFile, value: T): Setting<T> => ({ value, layer, file });
  const mergeMaps = <T>(mapOf: (layer: LayerFile) => Map<string, T>): Map<string, Setting<T>> =>
    new Map(layers.flatMap((layer) => [...mapOf(layer)].map(([key, value]) => [key, from(layer, value)] as const)));
  const highest = (key: PlainKey, among = layers): Setting<unknown> | undefined => {
    const layer = among.findLast(({ values }) => values.plain[key] !== undefined);
    return layer && from(layer, layer.values.plain[key]);
  };
  const switchOf = (key: PlainKey, value: boolean, among = layers): Switch | undefined => {
    const setting = highest(key, among);
    return setting?.value === value ? { by: key, file: setting.file } : undefined;
  };

  const env = { ...baseEnv };
  const variableFiles = new Map<string, string>();
  for (const { layer, file, values } of layers) {
    for (const [name, value] of Object.entries(values.env)) {
      if (layer !== 'user' && layer !== 'managed' && USER_ONLY_VARIABLES.test(name)) continue;
      env[name] = value;
      variableFiles.set(name, file);
    }
  }
  const variable = (name: string): Switch | undefined =>
    variableSwitch(env, name) && { by: name, file: variableFiles.get(name) };
  const managed = layers.filter(({ layer }) => layer === 'managed');
  const ruleLayers = switchOf('allowManagedPermissionRulesOnly', true, managed) ? managed : layers;
  const denyRules = ruleLayers.flatMap((layer) => layer.values.denyRules.map((rule) => from(layer, rule)));

  return {
    overrides: mergeMaps(({ values }) => values.skillOverrides),
    enabledPlugins: mergeMaps(({ values }) => values.enabledPlugins),
    directoryMarketplaces: new Map(
      layers.flatMap(({ layer, values }) => (layer === 'user' ? [...values.directoryMarketplaces] : [])),
    ),
    env,
    model: highest('model'),
    modelRules: modelRulesOf(layers),
    agent: highest('agent'),
    cap: Number(highest('skillListingMaxDescChars')?.value ?? DEFAULT_CAP),
    budgetFraction: Number(highest('skillListingBudgetFraction')?.value ?? DEFAULT_BUDGET_FRACTION),
    denyRules,
    listingDenied: denyRules.find(({ value }) => deniesWholeTool(value)),
    listingOff: variable('CLAUDE_CODE_SIMPLE') ?? variable('CLAUDE_CODE_DISABLE_ATTACHMENTS'),
    simpleMode: variable('CLAUDE_CODE_SIMPLE'),
    safeMode: variable('CLAUDE_CODE_SAFE_MODE'),
    bundledOff: variable('CLAUDE_CODE_DISABLE_BUNDLED_SKILLS') ?? switchOf('disableBundledSkills', true),
    workflowsOff: switchOf('disableWorkflows', true) ?? switchOf('enableWorkflows', false),
    syncOff: switchOf(
      'syncClaudeAiSkills',
      false,
      layers.filter(({ layer }) => layer !== 'project'),
    ),
    shellExecutionOff: switchOf('disableSkillShellExecution', true),
    pluginsOnly: pluginsOnlyPolicy(layers),
  };
}

export const variableSwitch = (env: Variables, name: string | undefined): Switch | undefined =>
  name && isTrue(env[name]) ? { by: name, file: undefined } : undefined;

export const isLocked = ({ pluginsOnly }: Settings, wanted: 'skills' | 'agents'): boolean =>
  pluginsOnly?.value.some((kind) => kind === wanted || kind === '*') ?? false;

export const locksSkills = (settings: Settings): boolean => isLocked(settings, 'skills');

const LOCKABLE_KINDS = ['skills', 'agents', 'hooks', 'mcp'];

/** `false` locks nothing, and any other value but a list locks every kind. A list adds to a list and replaces the rest. */
function pluginsOnlyPolicy(layers: LayerFile[]): Setting<string[]> | undefined {
  let policy: Setting<string[]> | undefined;
  for (const { layer, file, values } of layers) {
    const value = values.plain.strictPluginOnlyCustomization;
    if (layer !== 'managed' || value === undefined) continue;
    const kinds = Array.isArray(value)
      ? [...(policy?.value ?? []), ...value].filter((kind) => LOCKABLE_KINDS.includes(kind))
      : ['*'];
    policy = value === false || kinds.length === 0 ? undefined : { value: kinds, layer, file };
  }
  return policy;
}
