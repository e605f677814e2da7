import { OTHER_AGENTS } from '../../agents/other-agents.ts';
import { Refusal } from '../../base/refusal.ts';
import { HealthChecker } from '../../checks/health/checker.ts';
import type { Change } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { PredictedAgent } from '../../reports/agents/predicted-agent.ts';
import { changeableSkill, PICKED_UP, type Planner } from '../planner.ts';
import { stepsOf } from './fix-steps.ts';

/** Runs the check again, so that the fix applies to the current content of the file. */
export function planFix(planner: Planner, { id, rule: ruleId, subject }: IntentOf<'fix'>): Change {
  const { inventory, open } = planner;
  const skill = changeableSkill(inventory, id);
  const { machine, project } = inventory.snapshot;
  const scenario = { project, addedDirs: [], touchedFiles: [], model: undefined, now: planner.now };
  const others = OTHER_AGENTS.map((agent) => new PredictedAgent(agent, open, machine, scenario));
  // The finding may come from a check that named an agent which the user does not have.
  const agents = others.filter(({ column }) => column.isFound || subject.split(':')[0] === column.id);
  const checker = new HealthChecker({ inventory, open, openUncached: open }, { agents });
  const found = checker
    .violationsOf(skill)
    .find(({ rule, violation }) => rule.id === ruleId && (violation.subject ?? '') === subject);
  const fix = found && checker.fixFor(found);
  if (!fix || 'intent' in fix) throw new Refusal('That finding is not there any more.');
  return { summary: `Fix ${skill.name}: ${fix.label}`, ...stepsOf(planner, skill, fix), reload: PICKED_UP };
}
