import { findReason } from '../../../model/reasons.ts';
import type { Rule } from '../rule.ts';
import { violationsOfReasons } from './loading.ts';

export const backupLoads: Rule = {
  id: 'backup-loads',
  severity: 'warning',
  title: 'A backup loads as a skill',
  explanation:
    'Every folder with a SKILL.md loads, whatever its name. An old copy takes room, and Claude may choose it.',
  inSkill: (skill) => (skill.runsWhenCalled ? violationsOfReasons(skill, ['backup']) : []),
  fixFor: (_violation, { id }) => ({ label: 'Archive it', intent: { type: 'archive', ids: [id] } }),
};

export const commandHidesSkill: Rule = {
  id: 'command-hides-skill',
  severity: 'warning',
  title: 'A plugin’s command hides its skill',
  explanation:
    'In a plugin, a command outranks the skill of the same name. If the command only tells Claude to use that skill, Claude gets the command again.',
  inSkill(skill, { inventory }) {
    const winner = skill.plugin && findReason(skill.reasons, 'shadowed') && inventory.called(skill.name);
    const isHidden = winner && winner.plugin === skill.plugin && winner.kind === 'command' && skill.kind === 'skill';
    return isHidden && winner.file !== skill.file ? violationsOfReasons(skill, ['shadowed']) : [];
  },
};

export const dashedName: Rule = {
  id: 'dashed-name',
  severity: 'warning',
  title: 'Its name turns into dashes',
  explanation:
    'A plugin’s skill keeps only ASCII letters, digits, _ and - in its name. Two names can become one, and then Claude gets only one skill.',
  inSkill(skill) {
    const reason = findReason(skill.reasons, 'dashed-name');
    // A space or a dot that turns into a dash leaves the name readable.
    return reason && (reason.isShared || /[^ -~]/.test(reason.written))
      ? violationsOfReasons(skill, ['dashed-name'])
      : [];
  },
};
