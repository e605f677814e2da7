import { findReason } from '../../resolve/reasons.ts';
import type { Rule } from '../rule.ts';
import { isKeywordBag } from './keyword-bag.ts';

const SAYS_WHEN =
  /\b(?:when|whenever|if|use|used|using|for|before|after|during|trigger\w*|activat\w+|invoke\w*|asks?|proactively|on)\b/i;
/** The words above tell nothing about another language. */
const IS_ENGLISH = /\b(?:the|and|with|to|of|from)\b/i;

export const neverSaysWhen: Rule = {
  id: 'never-says-when',
  severity: 'advice',
  title: 'Its description never says when to use it',
  explanation: 'Claude matches requests against this text. Add a sentence such as "Use when someone asks to…".',
  inSkill({ kind, description, whenToUse, runsWhenCalled, reasons }) {
    const isJudged =
      kind === 'skill' &&
      runsWhenCalled &&
      !whenToUse &&
      !findReason(reasons, 'body-line') &&
      IS_ENGLISH.test(description);
    return isJudged && !SAYS_WHEN.test(description) && !isKeywordBag(description)
      ? [{ message: 'It says only what the skill is or does.' }]
      : [];
  },
};
