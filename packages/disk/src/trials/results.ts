import fs from 'node:fs';
import { parentOf, parseJson, Refusal, recordOf, type TrialRun } from '@skillscope/core';
import { hashOf, readIfPresent, replaceFile } from '../changes/safe-write.ts';
import type { Request } from '../workspace.ts';

/** Runs are compared only within one project and model, so each pair has its own file. */
export const resultsFile = (dataDir: string, { project, model }: Request): string =>
  `${dataDir}/trials/${hashOf(JSON.stringify([project, model]))}.json`;

function isRun(value: unknown): value is TrialRun {
  const { name, trials } = recordOf(value);
  return typeof name === 'string' && Array.isArray(trials) && trials.every((trial) => recordOf(trial).request);
}

/** Newest first. */
export function readRuns(file: string): TrialRun[] {
  const { format, runs } = recordOf(parseJson(String(readIfPresent(file) ?? '')).value);
  if (typeof format === 'number' && format > 1)
    throw new Refusal(`${file} is from a newer Skillscope (format ${format}). Upgrade to use it.`);
  return format === 1 && Array.isArray(runs) ? runs.filter(isRun) : [];
}

/** Keeps the skill's previous run too, for the comparison. */
export function storeRun(file: string, run: TrialRun): void {
  const earlier = readRuns(file);
  const previous = earlier.find(({ name }) => name === run.name);
  const runs = [run, ...earlier.filter((other) => other.name !== run.name || other === previous)];
  fs.mkdirSync(parentOf(file), { recursive: true, mode: 0o700 });
  replaceFile(file, readIfPresent(file), Buffer.from(JSON.stringify({ format: 1, runs })), 0o600);
}
