import { routingText } from '../../resolve/listing.ts';
import { count } from '../../wording/numbers.ts';
import type { Rule } from '../rule.ts';

export const pastCap: Rule = {
  id: 'past-cap',
  severity: 'warning',
  title: 'Its text runs past the cap',
  explanation:
    'Claude gets only the start of a long text, and the triggers are usually at the end. Shorten it, and put them first.',
  inSkill(skill, { inventory }) {
    const lost = routingText(skill).length - inventory.listing.cap;
    return skill.runsWhenCalled && lost > 0
      ? [{ message: `It is ${count(lost)} characters over the cap of ${count(inventory.listing.cap)}.` }]
      : [];
  },
};
