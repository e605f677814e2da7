import { SCOPE_LABELS, statusLabel, visible, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useSetUrlState } from '../../api/url-state.ts';
import { useOverview } from '../../api/use-read.ts';
import { Reasons } from '../../shared/reasons.tsx';
import { RoutingSection } from '../../shared/routing-text.tsx';
import { Badge } from '../../ui/badge.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { Pane } from '../../ui/pane.tsx';
import { Actions } from './actions.tsx';
import { AgentsSection } from './agents-section.tsx';
import { NameCascade, StateCascade } from './cascades.tsx';
import { Contents } from './contents.tsx';
import { HealthSection } from './health-section.tsx';
import { SourceSection } from './source-section.tsx';
import { TrustSection } from './trust-section.tsx';
import { UsageSection } from './usage-section.tsx';
import { type Detail, useDetail } from './use-detail.ts';

export default function DetailPane({ id }: { id: string }): ReactElement {
  const { data: detail, error } = useDetail(id);
  const setUrlState = useSetUrlState();
  const isGone = error && (error.status !== 0 || !detail);
  return (
    <Pane label="Details" subject={id} onClose={() => setUrlState({ skill: undefined })}>
      {isGone ? (
        <p className="pr-8 text-soft">{visible(error.message)}</p>
      ) : (
        detail && <Sections key={detail.skill.id} detail={detail} />
      )}
    </Pane>
  );
}

function Sections({ detail }: { detail: Detail }): ReactElement {
  const { skill } = detail;
  const hasOtherAgents = useOverview().otherAgents.length > 0;
  return (
    <>
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-2 pr-8">
          <h2 className="wrap-anywhere font-medium font-mono text-base">{visibleLine(skill.name)}</h2>
          <Badge text={SCOPE_LABELS[skill.scope]} tone="quiet" />
          <Badge {...statusLabel(skill)} />
        </div>
        <p className="text-soft">{skill.file ? <FilePath file={skill.file} /> : 'Comes with Claude Code'}</p>
        <Actions detail={detail} />
      </div>
      <Reasons skill={skill} shell={detail.shell} />
      <NameCascade holders={detail.holders} current={skill.id} />
      <StateCascade skill={skill} setters={detail.setters} />
      <RoutingSection {...detail} />
      {hasOtherAgents && skill.file && <AgentsSection id={skill.id} />}
      {detail.source && <SourceSection {...detail.source} />}
      <HealthSection skill={skill} groups={detail.findings} told={detail.shell?.cause} />
      {skill.file && <TrustSection {...detail.trust} />}
      <UsageSection detail={detail} />
      {skill.file && <Contents detail={detail} />}
    </>
  );
}
