import { count } from '../../base/format.ts';
import type { AgentReason, AgentSkill, OtherInventory } from '../../model/other-agent.ts';
import { compareUnits } from '../shared/search.ts';
import { narrow } from '../shared/skills.ts';
import type { CodexSettings } from './settings.ts';

/** 2% of the default model's context. */
const DEFAULT_TOKENS = 5440;
const MAX_TOKENS = 10_000;
const MAX_DESCRIPTION = 1024;
const SCOPE_ORDER = ['bundled', 'project', 'personal'];

export interface Listed {
  skill: AgentSkill;
  /** As the model gets it, with the skills folder shortened to `r0`, `r1` and so on. */
  path: string;
  /** Text of the same size as a bundled skill's description. */
  standIn?: string;
}

interface Line extends Listed {
  /** The bytes of the line and its line break, with as much of the description as it has been given. */
  bytes: number;
  characters: string[];
  given: number;
}

const encoder = new TextEncoder();
const bytesOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : encoder.encode(text).length);
const tokensOf = (bytes: number): number => Math.ceil(bytes / 4);
const lineText = ({ skill, path }: Listed, description: string | null): string =>
  `- ${skill.name}: ${description ? `${description} ` : ''}(file: ${path})`;

export function buildListing(
  listed: Listed[],
  settings: CodexSettings,
  file: string,
): Pick<OtherInventory, 'listing' | 'budget'> {
  const limit = Math.min(settings.maxTokens ?? DEFAULT_TOKENS, MAX_TOKENS);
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

  const lines: Line[] = [];
  let used = 0;
  for (const one of listed.sort(inListOrder)) {
    const bytes = bytesOf(lineText(one, '')) + 1;
    if (used + tokensOf(bytes) > limit) narrow(one.skill, 'hidden', leftOut);
    else {
      used += tokensOf(bytes);
      lines.push({ ...one, bytes, characters: settings.sendsDescriptions ? charactersOf(one) : [], given: 0 });
    }
  }
  if (lines.length === listed.length) used += growDescriptions(lines, limit - used);

  for (const { skill, characters, given, standIn } of lines) {
    if (given === 0) narrow(skill, 'name-only', settings.sendsDescriptions ? shortened : omitted);
    else if (given < characters.length)
      narrow(skill, 'cut', shortened, standIn ? (skill.description ?? '') : characters.slice(0, given).join(''));
  }
  return {
    listing: lines.map((line) => ({ name: line.skill.name, text: lineText(line, line.skill.description) })),
    budget: { limit, used, unit: 'tokens' },
  };
}

const inListOrder = ({ skill: left }: Listed, { skill: right }: Listed): number =>
  SCOPE_ORDER.indexOf(left.scope) - SCOPE_ORDER.indexOf(right.scope) ||
  compareUnits(left.name, right.name) ||
  compareUnits(left.real ?? '', right.real ?? '');

/** Also cuts a description that is too long whatever the budget. */
function charactersOf({ skill, standIn }: Listed): string[] {
  const characters = [...(standIn ?? skill.description ?? '')];
  if (characters.length <= MAX_DESCRIPTION) return characters;
  const kept = [...characters.slice(0, MAX_DESCRIPTION - 3), ...'...'];
  const cause = `Codex cuts a description at ${count(MAX_DESCRIPTION)} characters, and this one has ${count(characters.length)}.`;
  narrow(skill, 'cut', { code: 'long-description', cause, next: 'Shorten the description.' }, kept.join(''));
  return kept;
}

/** Gives each line one more character in turn, while any can be paid for. Returns the tokens spent. */
function growDescriptions(lines: Line[], tokens: number): number {
  let left = tokens;
  const grow = (line: Line): boolean => {
    const next = line.characters[line.given];
    if (next === undefined) return false;
    // The first character brings a space with it.
    const bytes = line.bytes + bytesOf(next) + (line.given === 0 ? 1 : 0);
    const cost = tokensOf(bytes) - tokensOf(line.bytes);
    if (cost > left) return false;
    left -= cost;
    line.bytes = bytes;
    line.given += 1;
    return true;
  };
  for (let growing = lines; growing.length > 0; ) growing = growing.filter(grow);
  return tokens - left;
}
