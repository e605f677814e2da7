import {
  count,
  explain,
  SCOPE_LABELS,
  type Skill,
  statusLabel,
  visible,
  visibleLine,
} from '@skillscope/core/presentation';
import type { SkillDetail } from '@skillscope/server/api';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useOverview, useRead } from '../api/use-read.ts';
import { Badge, TONE_CLASSES } from '../ui/badge.tsx';
import { FilePath } from '../ui/file-path.tsx';
import { RoutingText } from '../ui/routing-text.tsx';
import { useSetUrlState } from '../url-state.ts';
import { NameCascade, StateCascade } from './cascades.tsx';
import { Contents } from './contents.tsx';
import { Section } from './section.tsx';

export function DetailPane({ id }: { id: string }): ReactElement {
  const { data: detail, error } = useRead('skill', { id });
  const setUrlState = useSetUrlState();
  const isGone = error && (error.status !== 0 || !detail);
  return (
    <aside
      aria-label="Details"
      className="relative w-[clamp(340px,31vw,520px)] shrink-0 space-y-5 overflow-y-auto border-l bg-pane p-5"
    >
      <button
        type="button"
        aria-label="Close the details"
        className="absolute top-4 right-3 rounded p-1.5 text-soft hover:text-ink"
        onClick={() => setUrlState({ skill: undefined })}
      >
        <X size={16} />
      </button>
      {isGone ? (
        <p className="pr-8 text-soft">{visible(error.message)}</p>
      ) : (
        detail && <Detail key={detail.skill.id} detail={detail} />
      )}
    </aside>
  );
}

function Detail({ detail }: { detail: SkillDetail }): ReactElement {
  const { cap } = useOverview().listing;
  const { skill, label, segments, characters } = detail;
  const isSent = skill.status === 'full' || skill.status === 'cut';
  return (
    <>
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-2 pr-8">
          <h2 className="wrap-anywhere font-medium font-mono text-base">{visibleLine(skill.name)}</h2>
          <Badge text={SCOPE_LABELS[skill.scope]} tone="quiet" />
          <Badge {...statusLabel(skill)} />
        </div>
        <p className="text-soft">{skill.file ? <FilePath file={skill.file} /> : 'Comes with Claude Code'}</p>
        <p className="text-soft text-xs">{describeUse(skill)}</p>
      </div>
      <Reasons skill={skill} />
      <NameCascade holders={detail.holders} current={skill.id} />
      <StateCascade skill={skill} setters={detail.setters} />
      {segments.length > 0 && (
        <Section
          title={`${isSent ? 'What Claude reads' : 'Its routing text, not sent'} · ${count(characters)} of ${count(cap)} characters`}
        >
          <p className="card p-3">
            <RoutingText label={label} segments={segments} />
          </p>
        </Section>
      )}
      {skill.file && <Contents detail={detail} />}
    </>
  );
}

function Reasons({ skill }: { skill: Skill }): ReactElement | null {
  if (skill.reasons.length === 0) return null;
  return (
    <ul aria-label="Reasons" className="space-y-2">
      {skill.reasons.map(explain).map(({ tone, cause, next, file, line }) => {
        const place = file ?? (line ? skill.file : null);
        return (
          <li key={cause + line} className={`wrap-anywhere rounded-lg px-3 py-2 leading-snug ${TONE_CLASSES[tone]}`}>
            <p>
              <span className="font-medium">{visible(cause)}</span> {next}
            </p>
            {place && <FilePath file={place} line={line} />}
          </li>
        );
      })}
    </ul>
  );
}

function describeUse({ uses, lastUsedAt }: Skill): string {
  if (uses === null) return 'Its use is unknown.';
  if (uses === 0) return 'No use is recorded on this machine.';
  const last = lastUsedAt ? `, last on ${new Date(lastUsedAt).toLocaleDateString('en', { dateStyle: 'medium' })}` : '';
  return `This name was used ${uses === 1 ? 'once' : `${count(uses)} times`}${last}.`;
}
