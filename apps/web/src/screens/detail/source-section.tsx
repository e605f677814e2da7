import { PACK_KIND_LABELS, type SkillSource, visibleLine } from '@skillscope/core/presentation';
import { Link } from '@tanstack/react-router';
import type { ReactElement } from 'react';
import { inScenario } from '../../api/url-state.ts';
import { Badge } from '../../ui/badge.tsx';
import { useShortPath } from '../../ui/file-path.tsx';
import { Section } from '../../ui/layout.tsx';

export function SourceSection({ pack, kind, source, version, modified, unknownBecause }: SkillSource): ReactElement {
  const short = useShortPath();
  return (
    <Section title="Where it came from">
      <div className="card wrap-anywhere space-y-1 px-3 py-2">
        <p className="flex flex-wrap items-center gap-2">
          <Link to="/packs" search={inScenario({ pack })} className="link skill-name">
            {visibleLine(pack)}
          </Link>
          {modified && <Badge text="Edited" tone="info" />}
          {modified === false && <Badge text="As installed" tone="good" />}
        </p>
        <p className="text-soft text-xs">
          {visibleLine([PACK_KIND_LABELS[kind], short(source), version ?? []].flat().join(' · '))}
        </p>
        {unknownBecause && <p className="text-soft text-xs">{visibleLine(unknownBecause)}</p>}
      </div>
    </Section>
  );
}
