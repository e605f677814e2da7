// The commands that change what other agents get.
import { type AgentId, findSkillFile, Refusal, type State } from '@skillscope/core';
import type { Context } from '../context.ts';
import { pathOf } from '../given-paths.ts';
import { makeChange } from '../make-change.ts';

export const share = (context: Context, skill: string, { agent: agents }: { agent: AgentId[] }): Promise<void> =>
  makeChange(context, (inventory) => ({
    type: 'share',
    file: findSkillFile(context.workspace.files.open, inventory, skill, pathOf(context, skill), agents),
    agents,
  }));

export const keepOne = (context: Context, skill: string): Promise<void> =>
  makeChange(context, (inventory) => ({
    type: 'keep-one',
    file: findSkillFile(context.workspace.files.open, inventory, skill, pathOf(context, skill)),
  }));

export function setAgentState(
  context: Context,
  agent: Exclude<AgentId, 'claude'>,
  state: State | 'inherit',
  names: string[],
): Promise<void> {
  const { layer = 'user', pack } = context.flags;
  if (pack !== undefined) throw new Refusal('--pack works only for Claude Code. Name the skills instead.');
  if (state !== 'on' && state !== 'off')
    throw new Refusal(`Only Claude Code has the state ${state}. The other agents know on and off.`);
  return makeChange(context, () => ({
    type: 'set-agent-state',
    agent,
    names,
    isOn: state === 'on',
    scope: layer === 'user' ? 'personal' : 'project',
    isLocal: layer === 'local',
  }));
}
