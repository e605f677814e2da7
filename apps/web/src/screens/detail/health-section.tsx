import { type FindingGroup, repeatsReason, SEVERITY_LABELS, type Skill, visible } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { FindingActions } from '../../shared/finding-actions.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Section } from '../../ui/layout.tsx';

interface Props {
  skill: Skill;
  groups: FindingGroup[];
  /** A message that the pane already shows above, with its next step. */
  told: string | undefined;
}

export function HealthSection({ skill, groups, told }: Props): ReactElement | undefined {
  if (groups.length === 0) return undefined;
  return (
    <Section title="Health">
      <ul className="card divide-y">
        {groups.flatMap(({ id, title, explanation, severity, findings }) =>
          findings.map((finding) => (
            <li key={id + finding.message} className="wrap-anywhere space-y-1 px-3 py-2">
              <p title={explanation}>
                <Badge {...SEVERITY_LABELS[severity]} /> <span className="font-medium">{title}.</span>{' '}
                {finding.message !== told && !repeatsReason(skill, finding.message) && visible(finding.message)}{' '}
                {finding.message !== told && <span className="block">{finding.next}</span>}
              </p>
              <FindingActions finding={finding} />
            </li>
          )),
        )}
      </ul>
    </Section>
  );
}
