import type { Change, Planner } from '../changes/change.ts';
import type { IntentOf } from '../changes/intent.ts';
import type { Open } from '../files/entry.ts';
import { TEXT_FILE } from '../files/text.ts';
import { Refusal } from '../refusal.ts';
import { type Conflict, findConflicts } from '../reports/conflicts.ts';
import { writeText } from './write-text.ts';

const fileOf = (dataDir: string): string => `${dataDir}/accepted.jsonl`;

/** What is accepted is these very copies, so one more copy of the name brings the clash back. */
const lineOf = ({ name, kind, holders }: Conflict): string =>
  `${JSON.stringify({ format: 1, name, kind, files: holders.map(({ file }) => file) })}\n`;

export function acceptedClashes(open: Open, dataDir: string): (conflict: Conflict) => boolean {
  const lines = new Set(
    open(fileOf(dataDir))
      .read(TEXT_FILE)
      .value?.split(/(?<=\n)/),
  );
  return (conflict) => lines.size > 0 && lines.has(lineOf(conflict));
}

export function planAccept({ inventory, open, dataDir }: Planner, { name, isAccepted }: IntentOf<'accept'>): Change {
  const conflict = findConflicts(inventory).find((candidate) => candidate.name === name);
  if (!conflict) throw new Refusal(`The name ${name} is not held more than once.`);
  const file = open(fileOf(dataDir));
  const before = file.read(TEXT_FILE).value ?? null;
  const others = (before ?? '').split(/(?<=\n)/).filter((line) => line !== lineOf(conflict));
  return {
    summary: isAccepted ? `Accept the clash over ${name}` : `Show the clash over ${name} again`,
    operations: writeText(file.real, before, [...others, isAccepted ? lineOf(conflict) : ''].join('') || null),
    notes: [],
    reload: 'Nothing changes for Claude Code.',
  };
}
