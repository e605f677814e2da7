import { nameList } from '../../base/format.ts';
import { mayHoldSecrets } from '../../base/mask.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import { type Change, NoEffect, type Note } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { LAYER_LABELS, WRITABLE_LAYERS, type WritableLayer } from '../../model/states.ts';
import type { Planner } from '../planner.ts';
import { AGENT_SWITCHES, type Found, findEdits, type Wanted } from './find-edits.ts';
import { forecastAfter } from './forecast.ts';

type SetAgentState = IntentOf<'set-agent-state'>;

const WHERE: Record<WritableLayer, string> = {
  user: 'everywhere',
  project: 'in this project',
  local: 'in this project, for you alone',
};

export function planAgentState(planner: Planner, intent: SetAgentState): Change {
  const { agent, isOn, scope, isLocal } = intent;
  if (agent === 'cursor')
    throw new Refusal(
      "Cursor's documentation names no setting that switches one skill. Use Cursor's own settings, or archive the skill.",
    );
  const label = AGENT_LABELS[agent];
  const layer = scope === 'personal' ? 'user' : isLocal ? 'local' : 'project';
  const skills = forecastAfter(planner, [])(agent);
  const names = [...new Set(intent.names.map((name) => nameKnownTo(skills, name)))];
  const masked = skills.find(({ name, file }) => names.includes(name) && file && mayHoldSecrets(planner.open(file)));
  if (masked)
    throw new Refusal(
      `${masked.file} links to a file that is not Markdown, so its name is not copied anywhere. Remove the link instead.`,
    );
  const wanted = { agent, names, isOn, layer } as const;
  const unknown = names.filter((name) => !skills.some((skill) => skill.name === name));
  const refuseUnknown = (): never => {
    throw new Refusal(
      `${label} finds no skill called ${nameList(unknown)} here. skillscope list --agent ${agent} shows those that it does.`,
    );
  };
  if (unknown.length > 0 && !isOn) refuseUnknown();

  const found = findEdits(planner, wanted, skills);
  // An entry can outlive its skill, and may still be removed.
  if (unknown.length === names.length && found.operations.length === 0) refuseUnknown();
  const notes = found.failed.length > 0 ? failureNotes(planner, wanted, found) : [];
  if (notes.length > 0 && found.operations.length === 0) throw new NoEffect(notes);
  const done = isOn ? names : names.filter((name) => !found.failed.includes(name));
  return {
    summary: `Turn ${isOn ? 'on' : 'off'} ${nameList(done)} for ${label} ${WHERE[layer]}`,
    operations: found.operations,
    notes,
    reload: `Restart ${label} if it is running.`,
    agents: [agent],
  };
}

/** These agents know a skill by its front matter, but the user may give its folder's name, as for Claude Code. */
function nameKnownTo(skills: AgentSkill[], given: string): string {
  if (skills.some(({ name }) => name === given)) return given;
  return skills.find(({ file }) => file !== null && baseName(parentOf(file)) === given)?.name ?? given;
}

function failureNotes(planner: Planner, wanted: Wanted, { failed, operations, obstacle }: Found): Note[] {
  const { agent, isOn, layer } = wanted;
  const skills = forecastAfter(planner, operations)(agent);
  const reason = skills.find(({ name, status }) => failed.includes(name) && status === 'off')?.reasons[0];
  const cause =
    obstacle ??
    (reason && [reason.cause, reason.file && `See ${reason.file}.`].filter(Boolean).join(' ')) ??
    (layer === 'user' ? undefined : AGENT_SWITCHES[agent].trustStep) ??
    'Another of its rules matches the name too, and wins.';
  const text = `${AGENT_LABELS[agent]} ${isOn ? 'still leaves out' : 'would still load'} ${nameList(failed)} here. ${cause}`;
  const later = { ...planner, openAfter: (more: Change['operations']) => planner.openAfter([...operations, ...more]) };
  const other = WRITABLE_LAYERS.find(
    (it) => it !== layer && helps(later, { ...wanted, names: failed, layer: it }, skills),
  );
  if (!other) return [{ text }];
  const scope = other === 'user' ? 'personal' : 'project';
  const intent = { type: 'set-agent-state', agent, names: failed, isOn, scope, isLocal: other === 'local' } as const;
  return [{ text, offer: { label: `Save for "${LAYER_LABELS[other]}"`, intent } }];
}

function helps(planner: Planner, wanted: Wanted, skills: AgentSkill[]): boolean {
  try {
    return findEdits(planner, wanted, skills).operations.length > 0;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
