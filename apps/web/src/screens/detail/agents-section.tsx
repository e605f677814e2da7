import { agentTitle } from '@skillscope/core/presentation';
import { Link } from '@tanstack/react-router';
import type { ReactElement } from 'react';
import { inScenario } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { Badge } from '../../ui/badge.tsx';
import { Section } from '../../ui/layout.tsx';
import { ErrorText } from '../../ui/messages.tsx';

/** One line for each other agent that is found, which leads to its cell on the Agents screen. */
export function AgentsSection({ id }: { id: string }): ReactElement {
  const { data, error } = useRead('skill-agents', { id });
  if (!data) return <ErrorText error={error} />;
  const { row, columns } = data;
  return (
    <Section title="What other agents get">
      <ul className="card divide-y">
        {columns.map((column, index) => {
          const cell = row.cells[index];
          if (!cell || column.id === 'claude') return undefined;
          return (
            <li key={column.id}>
              <Link
                to="/agents"
                search={inScenario({ file: row.file, agent: column.id })}
                className="flex items-center justify-between gap-2 px-3 py-1.5 hover:text-accent"
              >
                {agentTitle(column)} <Badge {...cell.label} />
              </Link>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
