import {
  agentMatrix,
  areAllSame,
  compareCopies,
  type Inventory,
  type Matrix,
  type Open,
  OTHER_AGENTS,
  type PredictedAgent,
  Refusal,
} from '@skillscope/core';

import { FileCache } from './files/file-cache.ts';
import { predictAgents } from './load-agents.ts';
import type { Request } from './request.ts';
import type { Workspace } from './workspace.ts';

/** Every agent but Claude Code, found or not. This only looks whether each is installed. */
export const otherAgents = (workspace: Workspace, request: Request, open?: Open): PredictedAgent[] =>
  predictAgents(workspace, request, OTHER_AGENTS, open);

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
