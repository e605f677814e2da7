import {
  type AgentCell,
  type AgentColumn,
  type AgentRow,
  agentTitle,
  DIFFERENCE_LABELS,
  visible,
  visibleLine,
} from '@skillscope/core/presentation';
import { Link } from '@tanstack/react-router';
import type { ReactElement } from 'react';
import { inScenario, useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { Explanations } from '../../shared/reasons.tsx';
import { Badge } from '../../ui/badge.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { Section } from '../../ui/layout.tsx';
import { ErrorText } from '../../ui/messages.tsx';
import { Pane } from '../../ui/pane.tsx';
import { CellActions } from './actions.tsx';
import { Copies } from './copies.tsx';
import { shownCell } from './matrix-row.tsx';

interface Props {
  file: string;
  columns: AgentColumn[];
}

export function CellPane({ file, columns }: Props): ReactElement {
  const { agent, agents } = useUrlState();
  const { data: opened, error } = useRead('agent-row', { id: file, agents });
  const setUrlState = useSetUrlState();
  const cell = opened ? shownCell(opened.row, agent) : undefined;
  const column = columns.find(({ id }) => id === cell?.agent);
  return (
    <Pane
      label="Agent details"
      subject={`${file} ${agent}`}
      onClose={() => setUrlState({ file: undefined, agent: undefined })}
    >
      {opened === null && <p className="pr-8 text-soft">No agent here finds this file any more.</p>}
      {opened && <Heading row={opened.row} />}
      <ErrorText error={error} />
      {opened && cell && column && <WhatItGets row={opened.row} cell={cell} column={column} />}
      {opened && opened.copies.length > 1 && <Copies key={opened.row.file} {...opened} columns={columns} />}
    </Pane>
  );
}

function Heading({ row: { name, file, differences, skillId } }: { row: AgentRow }): ReactElement {
  return (
    <div className="space-y-1">
      <div className="flex flex-wrap items-center gap-2 pr-8">
        <h2 className="wrap-anywhere font-medium font-mono text-base">{visibleLine(name)}</h2>
        {differences.map((difference) => (
          <Badge key={difference} {...DIFFERENCE_LABELS[difference]} />
        ))}
      </div>
      <p className="text-soft">
        <FilePath file={file} />
      </p>
      {skillId && (
        <Link to="/" search={inScenario({ skill: skillId })} className="link inline-block leading-6">
          Show it on the Skills screen
        </Link>
      )}
    </div>
  );
}

function WhatItGets({ row, cell, column }: { row: AgentRow; cell: AgentCell; column: AgentColumn }): ReactElement {
  const { label, name, file, description, race, reasons } = cell;
  const tone = label.tone === 'good' ? 'info' : label.tone;
  return (
    <Section title={`In ${agentTitle(column)}`}>
      <div className="card wrap-anywhere space-y-1.5 px-3 py-2">
        <p className="space-x-1.5">
          <Badge {...label} />{' '}
          <span className="text-soft">
            {description === null
              ? 'Its model is not told of this file.'
              : `${race ? 'If this copy loads, its' : 'Its'} model gets${description ? '' : ' no description'}:`}
          </span>
        </p>
        {description !== null && (
          <p className="whitespace-pre-wrap font-mono text-xs leading-5">
            <span className="font-bold">{visibleLine(name ?? row.name)}</span>
            {description && `: ${visible(description)}`}
          </p>
        )}
        {file && file !== row.file && (
          <p className="text-soft text-xs">
            Found as <FilePath file={file} />
          </p>
        )}
      </div>
      <Explanations explanations={reasons.map((reason) => ({ ...reason, tone }))} own={row.file} />
      {!column.isMeasured && (
        <p className="text-soft text-xs">This follows the documentation of {column.label}. It was not run to check.</p>
      )}
      <CellActions row={row} cell={cell} column={column} />
    </Section>
  );
}
