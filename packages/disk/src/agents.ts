import {
  agentMatrix,
  areAllSame,
  compareCopies,
  type Inventory,
  type Matrix,
  type Open,
  OTHER_AGENTS,
  PredictedAgent,
  Refusal,
} from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';
import { type Request, scenarioOf } from './request.ts';
import type { Workspace } from './workspace.ts';

/** Every agent but Claude Code, found or not. This only looks whether each is installed. */
export function otherAgents(
  workspace: Workspace,
  request: Request,
  open: Open = workspace.files.open,
): PredictedAgent[] {
  const scenario = scenarioOf(workspace.files.open, request);
  return OTHER_AGENTS.map((agent) => new PredictedAgent(agent, open, workspace.machine, scenario));
}

/** Copies are compared through a separate cache, so that their whole files are neither kept nor watched. */
export const matrixOf = (inventory: Inventory, others: PredictedAgent[]): Matrix =>
  agentMatrix(inventory, others, (left, right) => {
    try {
      return areAllSame(compareCopies(new FileCache().open, inventory, left, right).map(({ verdict }) => verdict));
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  });
