import { ignoresCase } from '@skillscope/core';
import { canonicalPath } from '../files/stored-spelling.ts';
import type { HistoryRecord } from './history.ts';
import type { Step } from './steps.ts';

/** An older version stored paths as they were typed, and the letter case of a project's folder can change. */
export function withCanonicalPaths(record: HistoryRecord): HistoryRecord {
  if (!ignoresCase(process.platform)) return record;
  const project = record.project && canonicalPath(record.project);
  return { ...record, project, steps: record.steps.map(respellStep) };
}

function respellStep(step: Step): Step {
  const createdFolders = step.createdFolders.map(respell);
  if ('relinks' in step) return { ...step, createdFolders, from: respell(step.from), to: respell(step.to) };
  if (!('createdSection' in step)) return { ...step, createdFolders, file: respell(step.file) };
  const exclusion = step.exclusion && { ...step.exclusion, file: respell(step.exclusion.file) };
  return { ...step, createdFolders, file: respell(step.file), ...(exclusion && { exclusion }) };
}

/** The names inside a skills or commands folder stay as stored, because a rename may have changed only their case. */
const respell = (path: string): string =>
  path.replace(/^.*\/(?:skills|commands)\/|^.*\//i, (folder) => canonicalPath(folder).replace(/\/?$/, '/'));
