import { count } from '../../base/format.ts';
import type { Machine } from '../../model/machine.ts';
import type { AgentReason, AgentSkill, OtherInventory } from '../../model/other-agent.ts';
import { narrow, skillElement } from '../shared/skills.ts';

const DEFAULT_BUDGET = 15_000;
/** The characters of an entry's tags. */
const MARKUP = 87;
/** The characters that are left for names on the one line of skills past the budget. */
const ROOM_FOR_NAMES = 4954;
const SEPARATOR = ', ';
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** The bundled skills, with the length of their descriptions as they are sent. */
export const BUNDLED: Record<string, number> = { 'customize-cloud-agent': 329, 'github-pr-media': 216 };

export interface Listed {
  skill: AgentSkill;
  /** The word that tells the model where the skill is from. */
  location: 'project' | 'user' | 'custom' | 'builtin';
}

/** `listed` is in the order of the list. From the first entry that does not fit, the rest are given by name only, or not at all. */
export function buildListing(listed: Listed[], { env }: Machine): Pick<OtherInventory, 'listing' | 'budget'> {
  const asked = Number.parseInt(env.SKILL_CHAR_BUDGET ?? '', 10);
  const limit = asked > 0 ? asked : DEFAULT_BUDGET;
  const overBudget: AgentReason = {
    code: 'over-budget',
    cause: `Copilot CLI's budget of ${count(limit)} characters is spent before this skill, so the model gets only its name.`,
    next: 'Turn off skills that you do not use, shorten descriptions, or set SKILL_CHAR_BUDGET higher.',
  };
  const leftOut: AgentReason = {
    ...overBudget,
    cause: `Copilot CLI's budget of ${count(limit)} characters and its line of further names are both full before this skill, so the model is not told of it.`,
  };
  let used = 0;
  let namesLength = -SEPARATOR.length;
  let isSpent = false;
  const listing = listed.flatMap(({ skill, location }) => {
    const { name, scope } = skill;
    if (!isSpent) {
      const text = (skill.description ?? '').replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
      const length = scope === 'bundled' ? (BUNDLED[name] ?? 0) : text.length;
      const cost = name.length + length + location.length + MARKUP;
      isSpent = used + cost > limit;
      if (!isSpent) {
        used += cost;
        skill.description = text;
        return { name, text: skillElement(skill, location) };
      }
    }
    namesLength += SEPARATOR.length + name.length;
    if (namesLength > ROOM_FOR_NAMES) {
      narrow(skill, 'hidden', leftOut);
      return [];
    }
    narrow(skill, 'name-only', overBudget);
    return { name, text: name };
  });
  return { listing, budget: { limit, used, unit: 'characters' } };
}
