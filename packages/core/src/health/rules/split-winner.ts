import { spotsOfReasons } from '../reason-spots.ts';
import type { Rule } from '../rule.ts';

export const splitWinner: Rule = {
  id: 'split-winner',
  severity: 'error',
  title: 'One name runs two different files',
  explanation:
    'The copy that wins is closed to Claude, so Claude runs the next one. The Conflicts screen has the ways out.',
  inSkill: (skill) => (skill.runsWhenCalled ? spotsOfReasons(skill, ['split-winner']) : []),
};
