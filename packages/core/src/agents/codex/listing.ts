import { count } from '../../base/format.ts';
import type { AgentReason, AgentSkill, OtherInventory } from '../../model/other-agent.ts';
import { compareUnits } from '../shared/search.ts';
import { narrow } from '../shared/skills.ts';
import { aliasesOf, WHOLE_PATHS } from './aliases.ts';
import { fit, isBetter, type Listed, lineText, MAX_DESCRIPTION } from './fit.ts';
import type { CodexSettings } from './settings.ts';

/** The default model's context, and the most that a setting can make it. The list gets a share of it. */
const CONTEXT = { usual: 272_000, most: 872_000, percent: 2 };
const MAX_TOKENS = 10_000;
const SCOPE_ORDER = ['bundled', 'project', 'personal'];

export function buildListing(
  listed: Listed[],
  roots: string[],
  settings: CodexSettings,
): Pick<OtherInventory, 'listing' | 'budget'> {
  const limit = limitOf(settings);
  const file = settings.listFile;
  const overBudget = (code: string, effect: string): AgentReason => ({
    code,
    cause: `Codex's list of skills is over its budget of ${count(limit)} tokens, so ${effect}.`,
    next: `Turn off skills that you do not use${limit < MAX_TOKENS ? `, or raise max_context_tokens under [skills], up to ${count(MAX_TOKENS)}` : ''}.`,
    file,
  });
  const leftOut = overBudget('over-budget', 'the model is not told of this one');
  const shortened = overBudget('over-budget', 'descriptions are shortened');
  const omitted: AgentReason = {
    code: 'descriptions-omitted',
    cause: 'By default, Codex gives its model only the name and path of each skill.',
    next: 'To send descriptions, set omit_skill_descriptions = false under [features] in its config.toml.',
    file,
  };

  const sorted = listed.sort(inListOrder);
  const aliases = aliasesOf(sorted, roots);
  const short = fit(sorted, aliases, limit, settings);
  const whole = aliases.tokens > 0 ? fit(sorted, WHOLE_PATHS, limit, settings) : short;
  const { lines, used } = isBetter(short, whole) ? short : whole;

  const kept = new Set(lines.map(({ skill }) => skill));
  for (const { skill } of sorted) if (!kept.has(skill)) narrow(skill, 'hidden', leftOut);
  for (const { skill, characters, given, standIn } of lines) {
    if (characters.length === MAX_DESCRIPTION) noteLongDescription(skill, characters.join(''));
    if (given === 0) narrow(skill, 'name-only', settings.omitsDescriptions === false ? shortened : omitted);
    else if (given < characters.length)
      narrow(skill, 'cut', shortened, standIn ? (skill.description ?? '') : characters.slice(0, given).join(''));
  }
  return {
    listing: lines.map((line) => ({ name: line.skill.name, text: lineText(line, line.path, line.skill.description) })),
    budget: { limit, used, unit: 'tokens' },
  };
}

const limitOf = ({ maxTokens, contextWindow = CONTEXT.usual }: CodexSettings): number =>
  maxTokens === undefined
    ? Math.floor((Math.min(contextWindow, CONTEXT.most) * CONTEXT.percent) / 100)
    : Math.min(maxTokens, MAX_TOKENS);

const inListOrder = ({ skill: left }: Listed, { skill: right }: Listed): number =>
  SCOPE_ORDER.indexOf(left.scope) - SCOPE_ORDER.indexOf(right.scope) ||
  compareUnits(left.name, right.name) ||
  compareUnits(left.real ?? '', right.real ?? '');

function noteLongDescription(skill: AgentSkill, kept: string): void {
  const { length } = [...(skill.description ?? '')];
  if (length <= MAX_DESCRIPTION) return;
  const cause = `Codex cuts a description at ${count(MAX_DESCRIPTION)} characters, and this one has ${count(length)}.`;
  narrow(skill, 'cut', { code: 'long-description', cause, next: 'Shorten the description.' }, kept);
}
