import { AGENT_LABELS, type AgentId, agentTitle } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useRead } from '../../api/use-read.ts';
import { MultiSelectMenu } from '../../ui/menu.tsx';

interface Props {
  chosen: AgentId[];
  onChange(chosen: AgentId[]): void;
}

/** The agents that must load a pack besides Claude Code. */
export function AgentChoice({ chosen, onChange }: Props): ReactElement {
  const { data: columns = [] } = useRead('other-agents', {});
  return (
    <MultiSelectMenu
      button={
        <>
          <span className="font-normal text-soft">For:</span> {AGENT_LABELS.claude}
          {chosen.length > 0 && ' and'}
        </>
      }
      options={columns.map((column) => ({
        value: column.id,
        label: agentTitle(column),
        hint: column.isFound ? undefined : 'not found here',
      }))}
      chosen={chosen}
      onChange={onChange}
    />
  );
}
