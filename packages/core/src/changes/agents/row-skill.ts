import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import type { Open } from '../../base/entry.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { AGENT_IDS, type AgentId } from '../../model/agent-ids.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { READ_ONLY_SCOPES } from '../../model/scopes.ts';
import { claudeSkills } from '../../reports/agents/claude-skills.ts';
import type { Planner } from '../planner.ts';
import { type Forecast, forecastOn } from './forecast.ts';

export type Sighting = AgentSkill & { file: string; real: string };

/** Each skill file once for each agent that comes across it. */
export const sightingsIn = (forecast: Forecast): Sighting[] =>
  AGENT_IDS.flatMap(forecast).filter((skill): skill is Sighting => skill.file !== null && skill.real !== null);

/** Why this file is not the user's to link to or to replace. */
export function obstacleToLinking({ inventory }: Planner, real: string): string | undefined {
  const scopes = claudeSkills(inventory).flatMap((skill) => (skill.real === real ? skill.copy.scope : []));
  const [scope] = scopes;
  if (scope && scopes.every((it) => READ_ONLY_SCOPES[it])) return READ_ONLY_SCOPES[scope];
  return baseName(real) === 'SKILL.md'
    ? undefined
    : 'It is a single file, not a folder with a SKILL.md. Make it a skill first.';
}

/** Only a file that some agent finds can be named, so that a request cannot reach any other path. */
export function sightingsOf(planner: Planner, forecast: Forecast, real: string): [Sighting, ...Sighting[]] {
  const [first, ...rest] = sightingsIn(forecast).filter((skill) => skill.real === real);
  if (!first) throw new Refusal('That skill is not there any more.');
  const obstacle = obstacleToLinking(planner, real);
  if (obstacle) throw new Refusal(`Skillscope does not link to ${real}. ${obstacle}`);
  if (/^\.[\w-]+\/skills?$/.test(parentOf(real).split('/').slice(-2).join('/')))
    throw new Refusal(`${real} has no folder of its own. Move it into one first.`);
  return [first, ...rest];
}

/** Returns the real file that a name or a path on the command line means. `agents` are those that are to get it. */
export function findSkillFile(
  open: Open,
  inventory: Inventory,
  given: string,
  path: string,
  agents: AgentId[] = [],
): string {
  const forecast = forecastOn(open, inventory, inventory);
  const all = sightingsIn(forecast);
  const named = all.filter(({ name }) => name === given);
  const inFolder = all.filter(({ file }) => baseName(parentOf(file)) === given);
  const atPath = all.filter(({ real }) => real === open(path).real || real === open(`${path}/SKILL.md`).real);
  const files = [...new Set([named, atPath, inFolder].find(({ length }) => length > 0)?.map(({ real }) => real))];
  // Of several copies, the user cannot mean one that those agents have already.
  const lacking = files.filter((file) => !agents.some((agent) => forecast(agent).some(({ real }) => real === file)));
  const [file, second] = lacking.length > 0 ? lacking : files;
  if (!file) throw new Refusal(`No agent finds a skill called ${given} here. skillscope agents shows them all.`);
  if (second)
    throw new Refusal(`${given} has ${files.length} copies. Give the folder of one: ${files.map(parentOf).join(', ')}`);
  return file;
}
