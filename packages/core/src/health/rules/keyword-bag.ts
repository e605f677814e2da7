import type { Rule } from '../rule.ts';

export function isKeywordBag(description: string): boolean {
  const parts = description.split(/[,;|]/).filter((part) => part.trim());
  return parts.length >= 5 && parts.every((part) => part.trim().split(/\s+/).length <= 3 && part.length <= 30);
}

export const keywordBag: Rule = {
  id: 'keyword-bag',
  severity: 'advice',
  title: 'Its description is a list of keywords',
  explanation: 'Claude reads the description as a sentence. Say what the skill does, and when to use it.',
  inSkill: ({ description, whenToUse, runsWhenCalled }) =>
    runsWhenCalled && !whenToUse && isKeywordBag(description) ? [{ message: 'It names topics, and no task.' }] : [],
};
