import { FACT_KINDS, type Skill, type TrustItem, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useRead } from '../api/use-read.ts';
import { Section } from '../ui/section.tsx';
import { FactList } from './fact-list.tsx';

export function TrustSection({ skill }: { skill: Skill }): ReactElement | null {
  const { data } = useRead('skill-trust', { id: skill.id });
  if (!data) return null;
  return (
    <>
      <Facts title="What it can run" item={data.skill} />
      {data.plugin && <Facts title="What its plugin can run" item={data.plugin} />}
    </>
  );
}

function Facts({ title, item }: { title: string; item: TrustItem }): ReactElement | null {
  if (item.groups.length === 0) return null;
  return (
    <Section title={title}>
      <div className="card divide-y *:px-3 *:py-2">
        <p className="wrap-anywhere">{visibleLine(item.reach)}</p>
        {item.groups.map((group) => (
          <div key={group.kind} className="space-y-1">
            <p className="text-soft text-xs">
              <span className="font-medium text-ink">{FACT_KINDS[group.kind].title}.</span>{' '}
              {FACT_KINDS[group.kind].meaning}
            </p>
            <FactList group={group} />
          </div>
        ))}
      </div>
    </Section>
  );
}
