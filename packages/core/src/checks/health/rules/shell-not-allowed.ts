import { shellStoppedBy } from '../../../agents/claude-code/invocation/injections.ts';
import { ALLOW_THE_LINE, settingsMayAllow, ungrantedPrograms } from '../../shell-lines.ts';
import type { Rule } from '../rule.ts';

export const shellNotAllowed: Rule = {
  id: 'shell-not-allowed',
  severity: 'warning',
  title: 'A shell line stops the skill',
  explanation:
    'Claude Code runs the shell lines of a body first. If one needs approval, it reports an error and Claude gets nothing. Only scripts, interpreters and a few such programs are recognised.',
  next: ALLOW_THE_LINE,
  inText: ungrantedPrograms,
  applies: ({ subject = '' }, skill, { open, inventory: { snapshot } }) =>
    !shellStoppedBy(skill, snapshot.settings) && !settingsMayAllow(subject, open, snapshot),
};
