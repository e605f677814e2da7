import { type AgentId, foundAgentIds, type OtherAgent, PredictedAgent } from '@skillscope/core';
import { type Request, scenarioOf } from './request.ts';
import type { Workspace } from './workspace.ts';

/** The rules of the agents that are found or asked for. Someone with only Claude Code loads none of their code. */
export async function loadAgents({ files, machine }: Workspace, asked: AgentId[] = []): Promise<OtherAgent[]> {
  const wanted = [...foundAgentIds(files.open, machine), ...asked];
  if (wanted.length === 0) return [];
  return (await import('./agent-rules.ts')).OTHER_AGENTS.filter(({ id }) => wanted.includes(id));
}

export function predictAgents(
  workspace: Workspace,
  request: Request,
  agents: OtherAgent[],
  open = workspace.files.open,
): PredictedAgent[] {
  const scenario = scenarioOf(workspace.files.open, request);
  return agents.map((agent) => new PredictedAgent(agent, open, workspace.machine, scenario));
}
