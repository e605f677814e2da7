import { findReason } from '../../resolve/reasons.ts';
import { spotsOfReasons } from '../reason-spots.ts';
import type { Rule } from '../rule.ts';
import { fieldsLost } from './fields-lost.ts';

export const noDescription: Rule = {
  id: 'no-description',
  severity: 'warning',
  title: 'It has no description',
  explanation:
    'Claude chooses skills by their descriptions. The first line of the body stands in, and seldom says when to use it.',
  // A lost description has its own finding.
  inSkill: (skill, setup) =>
    (skill.runsWhenCalled || findReason(skill.reasons, 'no-description')) &&
    fieldsLost.inSkill?.(skill, setup).length === 0
      ? spotsOfReasons(skill, ['body-line', 'no-description']).slice(0, 1)
      : [],
};
