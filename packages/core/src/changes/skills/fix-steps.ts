import { baseName } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { withoutBom } from '../../base/text.ts';
import type { Fix } from '../../checks/health/rule.ts';
import type { Change, Note } from '../../model/change.ts';
import type { Skill } from '../../model/inventory.ts';
import { GRANTING_FIELDS } from '../../skill-file/fields.ts';
import { readFrontMatter } from '../../skill-file/front-matter.ts';
import { readHead } from '../../skill-file/skill-head.ts';
import type { Planner } from '../planner.ts';
import { writeText } from '../write-text.ts';
import { assertFree } from './destination.ts';
import { movableItem, planRelocation } from './move.ts';
import { editSkill } from './plan-edits.ts';

export function stepsOf(
  planner: Planner,
  skill: Skill & { file: string },
  fix: Exclude<Fix, { intent: unknown }>,
): Pick<Change, 'operations' | 'notes'> {
  if ('moveTo' in fix) return moveOf(planner, skill, fix);
  if ('create' in fix) {
    const file = assertFree(planner, fix.create, skill.scope === 'personal');
    return { operations: writeText(file, null, fix.text), notes: [] };
  }
  const notes: Note[] = [];
  const operations = editSkill(planner, skill, (before) => {
    const after = rewritten(before, fix.rewrite);
    const granted = GRANTING_FIELDS.filter((field) => hasField(after, field) && !hasField(before, field));
    if (granted.length > 0)
      notes.push({ text: `Claude Code will then read its ${granted.join(' and ')} too. Check what that lets it run.` });
    return after;
  });
  return { operations, notes };
}

const hasField = (text: string, field: string): boolean => field in readFrontMatter(withoutBom(text)).fields;

function moveOf(
  planner: Planner,
  skill: Skill & { file: string },
  { moveTo, isWholeFolder }: Extract<Fix, { moveTo: string }>,
): Pick<Change, 'operations' | 'notes'> {
  const item = movableItem(planner, skill);
  const moved = item.type === 'directory' && !isWholeFolder ? item.child(baseName(skill.file)) : item;
  const to = assertFree(planner, moveTo, skill.scope === 'personal', moved.path);
  return planRelocation(planner, { type: 'move', skill, item: moved, to });
}

const lossesIn = (text: string): string[] => readHead(withoutBom(text)).losses.map(({ code }) => code);

/** Refuses a rewrite that changes nothing or that introduces a new kind of front matter loss. */
function rewritten(before: string, rewrite: (text: string) => string): string {
  const after = rewrite(before);
  const tolerated = ['repaired', ...lossesIn(before)];
  if (after === before || lossesIn(after).some((code) => !tolerated.includes(code))) {
    throw new Refusal('Skillscope cannot mend this one without guessing. Edit the file itself.');
  }
  return after;
}
