import { WEEK_MS } from '../../../base/format.ts';
import type { Skill } from '../../../model/inventory.ts';
import { isTrue } from '../../../skill-file/fields.ts';
import type { Settings } from '../settings/merge.ts';
import { providerOf } from '../settings/provider.ts';
import { NEWER_MODELS, OLDER_MODELS } from '../version.ts';
import { chooseModel, providersDefault } from './choose-model.ts';
import { asksForLongContext, idOf, withoutOverride } from './model-ids.ts';

export interface Budget {
  columns: number;
  /** The model as it was asked for, or `default`, or the one that a policy puts in its place. */
  model: string;
  /** Whether the model comes from the last conversation, because no flag, variable or setting names one. */
  isLearnt: boolean;
  contextTokens: number;
  charactersPerToken: number;
  fraction: number;
  /** Whether `SLASH_COMMAND_TOOL_CHAR_BUDGET` gives the columns, whatever the model. */
  isFixed: boolean;
  /** Set when the organisation's policy leaves no model to start with. */
  isRefused?: true;
}

export function budgetOf(settings: Settings, askedModel: string | undefined): Budget {
  const { env, budgetFraction: fraction } = settings;
  const named = askedModel || settings.mainAgent?.model || env.ANTHROPIC_MODEL || modelInSettings(settings);
  const model = named || (env.ANTHROPIC_DEFAULT_MODEL ? undefined : settings.lastModel);
  // Only the flag knows `default`. From anywhere else it is sent as an unknown id.
  const { id, isSubstitute, isRefused } = chooseModel(askedModel === 'default' ? undefined : model, settings);

  const versionOf = (name: string): string => withoutOverride(name, settings).replaceAll('.', '-');
  const version = versionOf(id);
  const isLong = asksForLongContext(id);
  const isOlder = OLDER_MODELS.test(version);
  const allowsLong = !isTrue(env.CLAUDE_CODE_DISABLE_1M_CONTEXT);
  const isUnknown = !isOlder && !NEWER_MODELS.test(version);
  const stated = Math.trunc(
    numberIn(env.CLAUDE_CODE_MAX_CONTEXT_TOKENS) || Number.parseInt(env.CLAUDE_CODE_MAX_CONTEXT_TOKENS ?? '', 10),
  );
  const usesStated = stated > 0 && (isTrue(env.DISABLE_COMPACT) || (isUnknown && !(isLong && allowsLong)));
  const contextTokens = usesStated ? stated : allowsLong && (isLong || !isOlder) ? 1_000_000 : 200_000;
  // A pinned id is sent as it is, but if it is retired its characters are counted as those of `opus`.
  const charactersPerToken = OLDER_MODELS.test(versionOf(idOf(id, settings))) ? 4 : 3;

  const fixed = numberIn(env.SLASH_COMMAND_TOOL_CHAR_BUDGET);
  const columns = Math.min(
    Number.MAX_SAFE_INTEGER,
    fixed || columnsAt({ contextTokens, charactersPerToken }, fraction),
  );
  return {
    columns,
    model: isSubstitute ? id : model || env.ANTHROPIC_DEFAULT_MODEL || 'default',
    contextTokens,
    charactersPerToken,
    fraction,
    isFixed: Boolean(fixed),
    isLearnt: Boolean(model && !named),
    ...(isRefused && { isRefused }),
  };
}

export const columnsAt = (
  { contextTokens, charactersPerToken }: Pick<Budget, 'contextTokens' | 'charactersPerToken'>,
  fraction: number,
): number => Math.max(1, Math.floor(contextTokens * charactersPerToken * fraction));

/** On Anthropic's own API, Claude Code rewrites the user's `opus` to `opus[1m]`, which is the default. */
function modelInSettings(settings: Settings): string {
  const { model, env, modelRules } = settings;
  const isRewritten = model?.value === 'opus' && model.layer === 'user' && providerOf(env) === 'ANTHROPIC';
  return isRewritten && !modelRules.available ? providersDefault(settings) : String(model?.value ?? '');
}

/** The variable or setting that makes the budget at least `columns`. */
export function settingFor(columns: number, budget: Budget): { by: string; value: number } {
  const fraction = (Math.floor((columns / columnsAt(budget, 1)) * 1000) + 1) / 1000;
  return budget.isFixed || fraction > 1
    ? { by: 'SLASH_COMMAND_TOOL_CHAR_BUDGET', value: columns }
    : { by: 'skillListingBudgetFraction', value: fraction };
}

/** Parses like `Number`, but allows thousands separators. */
const numberIn = (text = ''): number =>
  Number(/^\d{1,3}([,_ ]\d{3})+$/.test(text.trim()) ? text.replace(/\D/g, '') : text);

/** The score is the use count, halved for each week since the last use, down to a tenth of the count. */
export function usageScore({ uses, lastUsedAt }: Skill, now: number): number {
  return uses ? uses * Math.max(0.5 ** ((now - (lastUsedAt ?? 0)) / WEEK_MS), 0.1) : 0;
}

/** A rough figure: Claude Code's own ratio, not a tokenizer's count. */
export const estimateTokens = (columns: number, { charactersPerToken }: Pick<Budget, 'charactersPerToken'>): number =>
  Math.ceil(columns / charactersPerToken);
