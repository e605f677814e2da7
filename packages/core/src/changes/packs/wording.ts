import type { Label } from '../../base/format.ts';
import type { OfferedSkill } from '../../model/pack.ts';
import { SCOPE_LABELS } from '../../model/scopes.ts';
import { describeRuns } from '../preview/wording.ts';
import type { PackEffects } from './report.ts';

type Shorten = (path: string) => string;

/** What happens to one skill of a source. */
export function describeOffered({ name, installAs, outcome, takenBy, failure }: OfferedSkill, short: Shorten): Label {
  const as = installAs === name ? '' : ` as ${installAs}`;
  const holder = short(takenBy ?? '');
  const labels: Record<OfferedSkill['outcome'], Label> = {
    install: { text: `Install${as}`, tone: 'good' },
    link: { text: 'Link: its files are there', tone: 'good' },
    replace: { text: `Install${as}, and archive ${holder}`, tone: 'warn' },
    installed: { text: `Already installed${as}`, tone: 'quiet' },
    taken: { text: `Skipped: the name ${installAs} is taken by ${holder}`, tone: 'warn' },
    'not-chosen': { text: 'Not chosen', tone: 'quiet' },
    failed: { text: `Not restored. ${failure}`, tone: 'bad' },
  };
  return labels[outcome];
}

export function describeClash(
  { name, others, arrivingWins, after }: PackEffects['clashes'][number],
  short: Shorten,
): string {
  const copies = others.map(({ scope, file }) =>
    file ? short(file) : `the ${SCOPE_LABELS[scope].toLowerCase()} entry`,
  );
  return `${name} is also the name of ${copies.join(' and ')}. The new skill ${arrivingWins ? 'wins' : 'loses'}: /${name} ${describeRuns(after, short)}.`;
}
