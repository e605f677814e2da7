// Chooses the fixes that `check --fix` may make without anyone looking at them first.
import { manifestOf } from '../../agents/claude-code/folders/skill-folders.ts';
import { findInjections } from '../../agents/claude-code/invocation/injections.ts';
import { groupBy } from '../../base/collections.ts';
import { baseName, isWithin, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { withoutBom } from '../../base/text.ts';
import type { Finding, Found, HealthChecker } from '../../checks/health/checker.ts';
import type { Fix } from '../../checks/health/rule.ts';
import type { Operation } from '../../model/change.ts';
import type { Skill } from '../../model/inventory.ts';
import { GRANTING_FIELDS, isTrue } from '../../skill-file/fields.ts';
import { readFrontMatter } from '../../skill-file/front-matter.ts';
import type { Planner } from '../planner.ts';
import { exactText } from '../write-text.ts';
import { stepsOf } from './fix-steps.ts';

/** A fix that is made, or with `leftBecause` one that is not. */
export interface FixNote {
  rule: string;
  file: string;
  label: string;
  leftBecause?: string;
}

interface Selection {
  skills: Skill[];
  isWanted(finding: Finding): boolean;
  /** No real path outside this folder is changed. */
  within: string | undefined;
}

const IS_CHOICE = 'It is for you to decide whether that was meant.';
const GIVES_POWERS = 'It would bring a grant, a hook, a subagent or an injected command into effect.';

/** Plans at most one fix for each file, since a fix moves the lines of the next. Call it again on the result. */
export function planSafeFixes(
  planner: Planner,
  checker: HealthChecker,
  { skills, isWanted, within }: Selection,
): { operations: Operation[]; notes: FixNote[] } {
  const offers = skills
    .flatMap((skill) => checker.violationsOf(skill))
    .flatMap((found) => {
      const finding = checker.findingOf(found.rule, { ...found.violation, file: found.skill.file });
      const fix = isWanted(finding) ? checker.fixFor(found) : undefined;
      return fix ? { found, fix } : [];
    });
  const byDestination = groupBy(offers, ({ fix }) => ('moveTo' in fix ? fix.moveTo : undefined));
  const operations: Operation[] = [];
  const notes: FixNote[] = [];
  const touched = new Set<string>();
  for (const { found, fix } of offers) {
    const note = { rule: found.rule.id, file: found.skill.file, label: fix.label };
    try {
      if ('moveTo' in fix && byDestination.get(fix.moveTo)?.length !== 1) throw new Refusal(IS_CHOICE);
      const steps = safeStepsOf(planner, found, fix);
      const paths = steps.flatMap((step) => ('file' in step ? step.file : [step.from, step.to]));
      if (within !== undefined && !paths.every((path) => isWithin(within, path)))
        throw new Refusal('It would change a file outside the folder that is checked.');
      if (paths.some((path) => touched.has(path))) continue;
      for (const path of paths) touched.add(path);
      operations.push(...steps);
      notes.push(note);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.push({ ...note, leftBecause: error.reason });
    }
  }
  return { operations, notes };
}

function safeStepsOf(planner: Planner, { skill }: Found, fix: Fix): Operation[] {
  if (fix.isChoice || 'intent' in fix || 'create' in fix) throw new Refusal(IS_CHOICE);
  const text = exactText(planner.open(skill.file));
  if ('rewrite' in fix) {
    const before = new Set(powersOf(text));
    if (powersOf(fix.rewrite(text)).some((power) => !before.has(power))) throw new Refusal(GIVES_POWERS);
  } else {
    // A move makes the file load, with all that it holds. Its text is searched, since its front matter may be faulty too.
    const isPlugin = manifestOf(planner.open(parentOf(skill.file))).type !== 'missing';
    if (isPlugin || powersOf(text).length > 0 || /^\W*(allowed.?tools|hooks)\b/im.test(text))
      throw new Refusal(GIVES_POWERS);
    const name = baseName(fix.moveTo.replace(/(\/SKILL)?\.md$/, ''));
    const isMeantAsSkill = 'description' in readFrontMatter(withoutBom(text)).fields;
    if (!isMeantAsSkill || planner.inventory.typed(name)) throw new Refusal(IS_CHOICE);
  }
  return stepsOf(planner, skill, fix).operations;
}

/** What a file can run without asking, and who can start it, in a form that can be compared. */
function powersOf(text: string): string[] {
  const { fields, body } = readFrontMatter(withoutBom(text));
  const powers = [
    ...GRANTING_FIELDS.flatMap((field) => (fields[field] ? JSON.stringify([field, fields[field]]) : [])),
    // A subagent brings hooks and permissions of its own.
    ...(fields.context === 'fork' && fields.agent ? [JSON.stringify(['agent', fields.agent])] : []),
    ...findInjections(body).map(({ command }) => JSON.stringify([fields.shell ?? 'bash', command])),
  ];
  const starters = [
    isTrue(fields['user-invocable'] ?? true) ? 'user' : [],
    isTrue(fields['disable-model-invocation']) ? [] : 'model',
  ].flat();
  return powers.flatMap((power) => [power, ...starters.map((starter) => `${starter} ${power}`)]);
}
