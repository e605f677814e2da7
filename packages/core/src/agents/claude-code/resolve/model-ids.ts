import { isTrue } from '../../../skill-file/fields.ts';
import type { Settings } from '../settings/merge.ts';
import { type Provider, providerOf, usesAnthropicIds } from '../settings/provider.ts';
import { MODEL_ALIASES, MODEL_FAMILIES, NOT_ON_MANTLE, OLDEST_VERSIONS, RETIRED_MODELS } from '../version.ts';

const LONG = '[1m]';

export const asksForLongContext = (model: string): boolean => model.toLowerCase().includes(LONG);

/** A model's name as it is compared: in lower case, and without `[1m]`. */
export const plainName = (model: string): string => model.trim().toLowerCase().replace(LONG, '');

/** Gives `id` the `[1m]` of `model`, if that has one. */
export const withContextOf = (model: string, id: string): string =>
  asksForLongContext(model) && !asksForLongContext(id) ? id + LONG : id;

export const isFamily = (name: string): boolean => Object.hasOwn(MODEL_FAMILIES, name);

const SPELLINGS: Partial<Record<Provider, (id: string) => string>> = {
  BEDROCK: (id) => `us.anthropic.${id.replace(/-\d{8}$/, '$&-v1:0').replace(/opus-4-6$/, '$&-v1')}`,
  MANTLE: (id) => `anthropic.${id}`,
  VERTEX: (id) => id.replace(/-(\d{8})$/, '@$1'),
};

/** The ids of a family that this provider offers, newest first. */
export function versionsOf(family: string, { env }: Settings): string[] {
  const provider = providerOf(env);
  const keepsRetired = usesAnthropicIds(provider) && isTrue(env.CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP);
  const older = (OLDEST_VERSIONS[family] ?? []).filter(
    (id) => provider === 'BEDROCK' || (keepsRetired && RETIRED_MODELS.test(id)),
  );
  return [...(MODEL_FAMILIES[family] ?? []), ...older]
    .filter((id) => provider !== 'MANTLE' || !NOT_ON_MANTLE.test(id))
    .map(SPELLINGS[provider] ?? String);
}

/** What a family's alias means without a pin. That is the newest Haiku only on Anthropic's own API. */
export const usualVersionOf = (family: string, settings: Settings): string | undefined =>
  versionsOf(family, settings)[family === 'haiku' && providerOf(settings.env) !== 'ANTHROPIC' ? 1 : 0];

/** The model that a variable such as `ANTHROPIC_DEFAULT_OPUS_MODEL` gives a family. */
export const pinOf = (family: string, { env }: Settings): string | undefined =>
  env[`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`] || undefined;

/** Whether this is a retired id that runs as the newest Opus. */
export const isReplaced = (name: string, { env }: Settings): boolean =>
  RETIRED_MODELS.test(name) && usesAnthropicIds(providerOf(env)) && !isTrue(env.CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP);

/** The id that an alias or a retired id stands for. Any other name is returned as it is. */
export function idOf(model: string, settings: Settings): string {
  const name = plainName(model);
  const family = isReplaced(name, settings) ? 'opus' : (MODEL_ALIASES.get(name) ?? name);
  if (!isFamily(family)) return model;
  return withContextOf(model, pinOf(family, settings) ?? usualVersionOf(family, settings) ?? family);
}

/** The model that `modelOverrides` sends as this id, or else the id itself. */
export function withoutOverride(id: string, { modelRules }: Settings, overrides = modelRules.overrides): string {
  const name = plainName(id);
  const overridden = Object.entries(overrides).find(([, sent]) => plainName(String(sent)) === name);
  return plainName(overridden?.[0] ?? name);
}
