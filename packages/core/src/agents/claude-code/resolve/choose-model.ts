import type { Settings } from '../settings/merge.ts';
import { providerOf } from '../settings/provider.ts';
import { MODEL_ALIASES, MODEL_FAMILIES, RETIRED_MODELS, SHORT_MODELS } from '../version.ts';
import {
  idOf,
  isFamily,
  isReplaced,
  pinOf,
  plainName,
  usualVersionOf,
  versionsOf,
  withContextOf,
  withoutOverride,
} from './model-ids.ts';

export interface ModelChoice {
  id: string;
  /** Whether `availableModels` or `deniedModels` put this model in the place of another. */
  isSubstitute: boolean;
  /** Set when they leave no model to fall back on. Claude Code then does not start. */
  isRefused?: true;
}

/** The model that Claude Code starts with when it is asked for `model`, or for none. */
export function chooseModel(model: string | undefined, settings: Settings): ModelChoice {
  if (!model) return defaultModel(settings);
  if (isAllowed(model, settings)) return { id: idOf(model, settings), isSubstitute: false };
  const older = newestAllowed(plainName(model), settings);
  return { ...(older ? { id: withContextOf(model, older) } : defaultModel(settings)), isSubstitute: true };
}

function defaultModel(settings: Settings): ModelChoice {
  const { available, isEnforced, asksToEnforce, isExact, isManagedList } = settings.modelRules;
  const preferred = settings.env.ANTHROPIC_DEFAULT_MODEL;
  if (preferred && !asksToEnforce && isAllowed(preferred, settings))
    return { id: idOf(preferred, settings), isSubstitute: false };

  const usual = usualModel(settings);
  const isBound = isEnforced || isExact || isDenied(usual, settings);
  if (!isBound || isAllowed(usual, settings)) return { id: usual, isSubstitute: false };
  const listed = firstListed(settings);
  if (isEnforced && listed) return { id: enforcedModel(listed, settings), isSubstitute: true };
  // An enforced list that names no model still rejects a pin, which leaves the default without it.
  if (isEnforced && available?.length && pinOf('opus', settings))
    return defaultModel({ ...settings, env: { ...settings.env, ANTHROPIC_DEFAULT_OPUS_MODEL: '' } });
  if (!isExact && !isDenied(usual, settings)) return { id: usual, isSubstitute: false };
  const id = stepDownFrom(usual, settings) ?? (isManagedList && listed && plainName(listed));
  return id ? { id, isSubstitute: true } : { id: usual, isSubstitute: false, isRefused: true };
}

const FAMILIES_BY_SIZE = ['fable', 'opus', 'sonnet', 'haiku'];

/** The default gives way only within its own family or to a smaller one. An unknown id counts as a Sonnet. */
function stepDownFrom(id: string, settings: Settings): string | undefined {
  const name = withoutOverride(id, settings);
  const own = FAMILIES_BY_SIZE.find((family) => name.includes(family)) ?? 'sonnet';
  return FAMILIES_BY_SIZE.slice(FAMILIES_BY_SIZE.indexOf(own))
    .flatMap((family) => [idOf(family, settings), ...versionsOf(family, settings)])
    .find((candidate) => isAllowed(candidate, settings));
}

/** Under an enforced list, a default that is pinned to a retired id is the newest Opus, with every provider. */
function usualModel(settings: Settings): string {
  const { isEnforced, available } = settings.modelRules;
  const id = idOf(providersDefault(settings), settings);
  const isRetired = isEnforced && available?.length && RETIRED_MODELS.test(plainName(id));
  return isRetired ? (versionsOf('opus', settings)[0] ?? id) : id;
}

/** An enforced default is known only by the id that is sent for it, which an earlier override may give another model. */
function enforcedModel(listed: string, settings: Settings): string {
  const overrides = Object.entries(settings.modelRules.enforcedOverrides);
  const sent = overrides.find(([model]) => versionOf(model) === versionOf(plainName(listed)))?.[1];
  return typeof sent === 'string' ? withContextOf(listed, sent) : listed;
}

export function providersDefault(settings: Settings): string {
  const provider = providerOf(settings.env);
  if (provider === 'ANTHROPIC')
    return SHORT_MODELS.test(withoutOverride(idOf('opus', settings), settings)) ? 'opus' : 'opus[1m]';
  const pinsOnlySonnet = pinOf('sonnet', settings) && !pinOf('opus', settings) && !settings.modelRules.asksToEnforce;
  return provider === 'FOUNDRY' || (pinsOnlySonnet && (provider === 'BEDROCK' || provider === 'VERTEX'))
    ? 'sonnet'
    : 'opus';
}

const newestAllowed = (family: string, settings: Settings): string | undefined =>
  isFamily(family) ? versionsOf(family, settings).find((id) => isAllowed(id, settings)) : undefined;

/** The first entry of `availableModels` that names a model which may run. Pins do not count here. */
function firstListed(settings: Settings): string | undefined {
  return settings.modelRules.available
    ?.map((entry) => {
      const name = plainName(entry);
      const family = MODEL_ALIASES.get(name) ?? name;
      const id = isFamily(family) ? usualVersionOf(family, settings) : modelNamedBy(name, settings);
      if (!id || !isAllowed(withClaude(id), settings)) return undefined;
      return withContextOf(entry, isReplaced(id, settings) ? (versionsOf('opus', settings)[0] ?? id) : id);
    })
    .find(Boolean);
}

/** On Foundry any name may be a deployment's, so it is sent as it is written. */
function modelNamedBy(name: string, { env }: Settings): string | undefined {
  if (providerOf(env) === 'FOUNDRY') return name;
  const id = withClaude(name);
  return /claude|^arn:/.test(id) && !/^claude-(opus|sonnet)-4$/.test(id) ? id : undefined;
}

/** An entry may leave out `claude-`. */
const withClaude = (entry: string): string => (isFamily(entry.split('-')[0] ?? '') ? `claude-${entry}` : entry);

const withoutDate = (id: string): string => id.replace(/[-@]\d{8}$/, '');

function isAllowed(model: string, settings: Settings): boolean {
  const { available, isExact, listOverrides } = settings.modelRules;
  if (isDenied(model, settings)) return false;
  if (!available) return true;
  const entries = available.map(plainName);
  const id = withoutOverride(idOf(model, settings), settings, listOverrides);
  return entries.some((entry) => {
    if (isFamily(entry)) {
      // An entry for one version narrows the entry for its whole family.
      const isNarrowed = entries.some((other) => other.includes(`${entry}-`));
      return !isNarrowed && (plainName(model) === entry || id.includes(entry));
    }
    // A retired id allows itself, and not the model that replaces it. In an exact list, a replaced id allows nothing.
    if (entry === plainName(model) && RETIRED_MODELS.test(entry)) return !(isExact && isReplaced(entry, settings));
    const isLiteral = RETIRED_MODELS.test(entry) || (isExact && !MODEL_ALIASES.has(entry));
    const start = withClaude(withoutOverride(isLiteral ? entry : idOf(entry, settings), settings, listOverrides));
    return id === start || (isExact ? withoutDate(id) === start : id.startsWith(`${start}-`));
  });
}

/** The family and version in any provider's spelling of an id, such as `opus-4-6`. */
const versionOf = (id: string): string =>
  new RegExp(`(${Object.keys(MODEL_FAMILIES).join('|')})(-\\d\\d?\\b)*`).exec(id)?.[0] ?? id;

/** Unlike `availableModels`, this list matches a model in every provider's spelling. */
function isDenied(model: string, settings: Settings): boolean {
  const id = idOf(model, settings);
  const version = versionOf(withoutOverride(id, settings));
  return settings.modelRules.denied
    .map(plainName)
    .some(
      (entry) =>
        !MODEL_ALIASES.has(entry) && (entry === plainName(id) || `${version}-`.startsWith(`${versionOf(entry)}-`)),
    );
}
