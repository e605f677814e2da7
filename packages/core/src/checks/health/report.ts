import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { plural } from '../../base/format.ts';
import { factFinder } from '../../base/stored-facts.ts';
import type { Finding } from './checker.ts';
import { CONFIG_FILE } from './config.ts';
import { packOf, type Rule, SEVERITY_LABELS, type Severity } from './rule.ts';
import { badConfig } from './rules/configuration.ts';
import { notChecked } from './rules/unread.ts';
import { RULES } from './rules.ts';

export interface FindingGroup extends Pick<Rule, 'id' | 'severity' | 'title' | 'explanation'> {
  /** One for each place. */
  findings: Finding[];
  /** The same findings as they are shown and counted. */
  merged: MergedFinding[];
}

/** One finding, or many that have one cause in one pack. */
export interface MergedFinding {
  /** Identifies it within its group. That of a merged finding lasts while its files are fixed one by one. */
  key: string;
  /** Null for a single finding. */
  pack: string | null;
  findings: [Finding, ...Finding[]];
}

const SEVERITIES = Object.keys(SEVERITY_LABELS) as Severity[];
/** Fewer findings are quicker to read one by one. */
const MIN_MERGED = 5;

/** Groups findings by severity and rule, most severe first. A file that loads under two names is reported once. */
export function groupFindings(findings: Finding[]): FindingGroup[] {
  const byRule = groupBy(findings, ({ rule }) => rule);
  // The config sets a severity only inside its repository, so one rule can have two.
  const groups = RULES.flatMap((rule) =>
    Array.from(
      groupBy(byRule.get(rule.id) ?? [], ({ severity }) => severity),
      ([severity, ofRule]) => groupOf(rule, severity, inLineOrder(ofRule)),
    ),
  );
  return groups.sort((left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity));
}

function groupOf(rule: Rule, severity: Severity, findings: Finding[]): FindingGroup {
  const { id, title, explanation, causeOf } = rule;
  const byCause = groupBy(findings, ({ file, subject, message }) => {
    return `${packOf(file) ?? file}\n${causeOf?.({ subject, message }) ?? message}`;
  });
  const merged = [...byCause].flatMap(([key, same]): MergedFinding[] =>
    same.length >= MIN_MERGED && same[0].file !== same.at(-1)?.file
      ? [{ key, pack: packOf(same[0].file), findings: same }]
      : [],
  );
  const taken = new Set(merged.flatMap((many) => many.findings));
  const single = findings.flatMap((one): MergedFinding[] =>
    taken.has(one) ? [] : [{ key: one.file + one.message, pack: null, findings: [one] }],
  );
  return { id, severity, title, explanation, findings, merged: [...merged, ...single] };
}

/** What a merged finding says in place of each file's message. */
export function sharedMessage({ findings }: MergedFinding): string {
  const [{ message }] = findings;
  return findings.every((other) => other.message === message) ? message : `The first of them: ${message}`;
}

/** The files keep their order. A finding about a whole file comes before those about its lines. */
const inLineOrder = (findings: Finding[]): Finding[] =>
  [...groupBy(findings, ({ file }) => file).values()].flatMap((ofFile) =>
    ofFile.length === 1
      ? ofFile
      : [...new Map(ofFile.map((finding) => [finding.message, finding])).values()].sort(
          (left, right) => (left.line ?? 0) - (right.line ?? 0),
        ),
  );

/** Whether something was skipped that the user has not accepted. */
export const isIncomplete = (groups: FindingGroup[]): boolean => groups.some(({ id }) => id === notChecked.id);

/** What was not read has an exit code of its own, so it is not a warning that fails a strict check. */
export const failsCheck = (groups: FindingGroup[], isStrict: boolean): boolean =>
  groups.some(
    ({ id, severity }) => severity === 'error' || (isStrict && severity === 'warning' && id !== notChecked.id),
  );

/** Whether a finding counts, or what set it aside. */
export const FINDING_STATES = ['standing', 'dismissed', 'silenced'] as const;
export type FindingState = (typeof FINDING_STATES)[number];

/** Findings by whether they count. `lowered` is how many of those that count have a milder severity from the config. */
export interface SortedFindings extends Record<FindingState, FindingGroup[]> {
  lowered: number;
}

export function sortFindings(findings: Finding[], isDismissed: (finding: Finding) => boolean): SortedFindings {
  const sorted = groupBy(findings, (finding) => {
    if (finding.silencedBecause !== null) return 'silenced';
    return isDismissed(finding) ? 'dismissed' : 'standing';
  });
  const standing = groupFindings(sorted.get('standing') ?? []);
  const isLowered = ({ id, severity }: FindingGroup): boolean =>
    RULES.some((rule) => rule.id === id && SEVERITIES.indexOf(rule.severity) < SEVERITIES.indexOf(severity));
  return {
    standing,
    dismissed: groupFindings(sorted.get('dismissed') ?? []),
    silenced: groupFindings(sorted.get('silenced') ?? []),
    lowered: totalIn(standing.filter(isLowered)),
  };
}

export const totalIn = (groups: FindingGroup[]): number =>
  groups.reduce((sum, { findings }) => sum + findings.length, 0);

/** A clone brings its own config, so what that hides is always said. */
export function describeConfigEffect({ silenced, lowered }: SortedFindings): string | null {
  const effects = [
    silenced.length > 0 && `silenced ${plural(totalIn(silenced), 'finding')}`,
    lowered > 0 && `lowered the severity of ${plural(lowered, 'finding')}`,
  ].filter(Boolean);
  return effects.length > 0 ? `The repository’s ${CONFIG_FILE} ${effects.join(' and ')}.` : null;
}

export function healthHeadline(groups: FindingGroup[]): string {
  const total = (wanted: Severity): number =>
    groups.reduce((sum, { severity, merged }) => sum + (severity === wanted ? merged.length : 0), 0);
  const [errors, warnings] = [total('error'), total('warning')];
  if (isIncomplete(groups))
    return `Not everything was checked. ${errors > 0 ? `${plural(errors, 'error')} and ` : ''}${plural(warnings, 'warning')} so far`;
  return `${errors > 0 ? plural(errors, 'error') : 'No error'} and ${warnings > 0 ? plural(warnings, 'warning') : 'no warning'}`;
}

export const DISMISSED_FILE = 'dismissed.jsonl';

type Identity = Pick<Finding, 'rule' | 'file' | 'subject'>;

export const dismissalOf = ({ rule, file, subject }: Identity): Identity => ({ rule, file, subject });

export function dismissedFindings(open: Open, dataDir: string): (finding: Identity) => boolean {
  const isStored = factFinder(open, dataDir, DISMISSED_FILE);
  return (finding) => finding.rule !== badConfig.id && isStored(dismissalOf(finding));
}
