// What a change does to the other agents, by their own rules on the files as they would be.
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { isLoaded } from '../../agents/shared/skills.ts';
import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { nameList } from '../../base/format.ts';
import type { Change, Note } from '../../model/change.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { forecastOn, othersInUse, titleOf, whyNotLoaded } from './forecast.ts';

export const RESTART_OTHERS = 'A running Claude Code picks this up by itself. Restart the other agents.';

export const andList = (words: string[]): string =>
  [words.slice(0, -1).join(', '), ...words.slice(-1)].filter(Boolean).join(' and ');

/** A sentence's verb and ending, which go around the names that it holds for. */
type Effect = { name: string; verb: string; ending?: string; isWarning?: true };

export function otherAgentNotes(inventory: Inventory, change: Change, openBefore: Open, openAfter: Open): Note[] {
  if (change.operations.every(({ type }) => type === 'set-keys')) return [];
  const [before, after] = [forecastOn(openBefore, inventory), forecastOn(openAfter, inventory)];
  const sentences = othersInUse(openBefore, inventory, change.agents).flatMap((agent) => {
    const effects = groupBy(effectsOn(before(agent), after(agent)), ({ verb, ending }) => `${verb} ${ending}`);
    return [...effects.values()].map((group) => {
      const [{ verb, ending = '.', isWarning }] = group;
      return { agent, isWarning, predicate: `${verb} ${nameList(group.map(({ name }) => name))}${ending}` };
    });
  });
  return [...groupBy(sentences, ({ predicate }) => predicate)].map(([predicate, group]) => ({
    text: `${andList(group.map(({ agent }) => titleOf(agent)))} ${predicate}`,
    isOutcome: !group[0].isWarning,
  }));
}

function effectsOn(before: AgentSkill[], after: AgentSkill[]): Effect[] {
  const [now, then] = [groupBy(before, ({ name }) => name), groupBy(after, ({ name }) => name)];
  return [...new Set([...then.keys(), ...now.keys()])].flatMap((name) => {
    const effect = effectOnName(now.get(name) ?? [], then.get(name) ?? []);
    return effect ? { name, ...effect } : [];
  });
}

function effectOnName(before: AgentSkill[], after: AgentSkill[]): Omit<Effect, 'name'> | undefined {
  const [now, then] = [before.filter(isLoaded), after.filter(isLoaded)];
  const [[old], [next]] = [now, then];
  if (!next) {
    const skipped = after.find(({ status }) => status === 'skipped');
    if (skipped && (old || before.length === 0))
      return { isWarning: true, verb: 'will skip', ending: `. ${whyNotLoaded(skipped)}` };
    return old && { verb: 'will no longer load' };
  }
  if (then.length > 1 && then.length > now.length)
    return {
      isWarning: true,
      verb: next.race ? 'will load any one of several copies of' : 'will load more than one copy of',
    };
  if (!old) return { verb: 'will load' };
  if (then.length < now.length)
    return { verb: then.length === 1 ? 'will have just one copy of' : 'will have fewer copies of' };
  if (then.length > 1 || old.real === next.real) return undefined;
  if (old.scope === next.scope || [old.scope, next.scope].includes('bundled'))
    return { verb: 'will load', ending: ' from another folder.' };
  return {
    verb: 'will load',
    ending: next.scope === 'project' ? ' from this project.' : ' from your personal skills.',
  };
}
