import {
  type AgentCell,
  type AgentColumn,
  type AgentId,
  type AgentRow,
  agentTitle,
  LAYER_LABELS,
  type OwnScope,
} from '@skillscope/core/presentation';
import type { ComponentProps, ReactElement } from 'react';
import { useSetUrlState } from '../../api/url-state.ts';
import { useOverview } from '../../api/use-read.ts';
import { PreviewButton } from '../../changes/preview-button.tsx';
import { useChanges } from '../../changes/use-changes.ts';

interface Props {
  row: AgentRow;
  cell: AgentCell;
  column: AgentColumn;
}

export function CellActions({ row, cell, column }: Props): ReactElement {
  const sharable = row.cells.filter(({ canShare }) => canShare).map(({ agent }) => agent);
  return (
    <div className="flex flex-wrap gap-2 pt-1 empty:hidden">
      {cell.canShare && (
        <CellButton
          agent={cell.agent}
          isPrimary
          label={`Share with ${agentTitle(column)}`}
          title={`Share ${row.name} with ${agentTitle(column)}`}
          intent={{ type: 'share', file: row.file, agents: [cell.agent] }}
        />
      )}
      {cell.canShare && sharable.length > 1 && (
        <CellButton
          agent={cell.agent}
          label="Share with all that lack it"
          title={`Share ${row.name} with ${sharable.length} agents`}
          intent={{ type: 'share', file: row.file, agents: sharable }}
        />
      )}
      {!['absent', 'skipped', 'shadowed'].includes(cell.status) && <Switches row={row} cell={cell} column={column} />}
    </div>
  );
}

/** It chooses its agent, so that the pane stays on this cell when the change makes another one stand out. */
function CellButton({ agent, ...props }: ComponentProps<typeof PreviewButton> & { agent: AgentId }): ReactElement {
  const setUrlState = useSetUrlState();
  return <PreviewButton {...props} onOpen={() => setUrlState({ agent })} />;
}

const WHERE: Record<OwnScope, string> = { personal: 'everywhere', project: 'in this project' };

function Switches({ row, cell: { agent, status, name }, column }: Props): ReactElement | ReactElement[] {
  const { project } = useOverview();
  const { layer } = useChanges();
  const names = [name ?? row.name];
  const state = status === 'off' ? 'on' : 'off';
  const title = `Turn ${names} ${state} for ${column.label}`;
  if (agent === 'claude')
    return (
      <CellButton
        agent={agent}
        label={`Turn ${state}`}
        title={`${title}: ${LAYER_LABELS[layer]}`}
        intent={{ type: 'set-state', names, state, layer }}
      />
    );
  if (agent === 'cursor')
    return <p className="text-soft">Skillscope knows of no setting that switches it in Cursor.</p>;
  const scopes: OwnScope[] = project ? ['personal', 'project'] : ['personal'];
  return scopes.map((scope) => (
    <CellButton
      agent={agent}
      key={scope}
      label={`Turn ${state} ${WHERE[scope]}`}
      title={`${title} ${WHERE[scope]}`}
      intent={{ type: 'set-agent-state', agent, names, isOn: state === 'on', scope }}
    />
  ));
}
