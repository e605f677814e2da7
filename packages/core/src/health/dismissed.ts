import type { Change, Planner } from '../changes/change.ts';
import type { IntentOf } from '../changes/intent.ts';
import type { Open } from '../files/entry.ts';
import { lineOf, storedLines, withLine } from '../skill-changes/stored-lines.ts';
import type { Finding } from './checkup.ts';

const FILE = 'dismissed.jsonl';

type Identity = Pick<Finding, 'rule' | 'file' | 'subject'>;

const factOf = ({ rule, file, subject }: Identity): Identity => ({ rule, file, subject });

export function dismissedFindings(open: Open, dataDir: string): (finding: Identity) => boolean {
  const lines = new Set(storedLines(open, dataDir, FILE));
  return (finding) => lines.size > 0 && lines.has(lineOf(factOf(finding)));
}

export const planDismiss = (planner: Planner, intent: IntentOf<'dismiss'>): Change => ({
  summary: `${intent.isDismissed ? 'Dismiss' : 'Bring back'} ${intent.rule} for ${intent.file.split('/').slice(-2).join('/')}`,
  operations: withLine(planner, FILE, factOf(intent), intent.isDismissed),
  notes: [],
  reload: 'Nothing changes for Claude Code.',
});
