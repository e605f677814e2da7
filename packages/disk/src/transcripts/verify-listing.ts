import {
  type Inventory,
  NOTHING_SENT,
  type Scenario,
  type Variation,
  type Verification,
  verify,
} from '@skillscope/core';
import { canonicalPath } from '../files/stored-spelling.ts';
import { type Request, scenarioOf } from '../request.ts';
import type { Workspace } from '../workspace.ts';
import { changedSince } from './transcripts.ts';

/** Compares the prediction with the listing that `readTranscripts` found. */
export function verifyListing(
  workspace: Workspace,
  request: Request,
  inventory = workspace.inventory(request),
): Verification {
  const scenario = scenarioOf(workspace.files.open, request);
  const sent = workspace.sentListing(scenario.project);
  if (!sent) return NOTHING_SENT;
  return verify(inventory, sent, (variation) => predictVaried(workspace, scenario, variation), changedSince(sent.time));
}

function predictVaried(
  workspace: Workspace,
  scenario: Scenario,
  { env, addedDirs = scenario.addedDirs, ...rest }: Variation,
): Inventory {
  const { open } = workspace.files;
  const present = addedDirs
    .map((directory) => canonicalPath(directory))
    .filter((directory) => open(directory).type === 'directory');
  const variables = Object.entries({ ...workspace.machine.env, ...env }).filter(([, value]) => value !== undefined);
  const machine = { ...workspace.machine, env: Object.fromEntries(variables) };
  return workspace.predict({ ...scenario, ...rest, addedDirs: present }, open, machine);
}
