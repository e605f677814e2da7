import { type AgentId, agentTitle, plural, visible } from '@skillscope/core/presentation';
import type { AgentsTable } from '@skillscope/server/api';
import type { ReactElement } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { FilePath } from '../../ui/file-path.tsx';
import { ScrollArea } from '../../ui/layout.tsx';
import { MultiSelectMenu } from '../../ui/menu.tsx';

/** What holds for all of an agent's skills, and what could not be read. */
export function AgentNotes({ columns, notes, problems, notRead }: AgentsTable): ReactElement {
  const titleOf = (agent: AgentId): string[] => columns.filter(({ id }) => id === agent).map(agentTitle);
  return (
    <div className="wrap-anywhere space-y-1 px-5 pb-3 empty:hidden">
      {notes.map(({ agent, cause, next }) => (
        <p key={agent} className="rounded-lg bg-info-wash px-3 py-2 text-info">
          <span className="font-medium">{visible(cause)}</span> {next && visible(next)}
        </p>
      ))}
      {notRead && <p className="text-soft">{notRead}</p>}
      {problems.length > 0 && (
        <details>
          <summary className="font-medium text-bad leading-6">
            {plural(problems.length, 'problem')} with the files of{' '}
            {[...new Set(problems.flatMap(({ agent }) => titleOf(agent)))].join(', ')}
          </summary>
          <ScrollArea className="max-h-32 space-y-1 text-soft">
            {problems.map(({ agent, file, message }) => (
              <p key={agent + file + message}>
                <span className="font-medium text-ink">{titleOf(agent)}</span> {file && <FilePath file={file} />}:{' '}
                {visible(message)}
              </p>
            ))}
          </ScrollArea>
        </details>
      )}
    </div>
  );
}

/** Adds columns for the agents that are not found on this machine. */
export function AgentPicker(): ReactElement | undefined {
  const { agents = [] } = useUrlState();
  const setUrlState = useSetUrlState();
  const notFound = useRead('other-agents', {}).data?.filter(({ isFound }) => !isFound) ?? [];
  if (notFound.length === 0) return undefined;
  return (
    <MultiSelectMenu
      button="Add agents"
      options={notFound.map((column) => ({ value: column.id, label: agentTitle(column), hint: 'not found here' }))}
      chosen={agents.filter((id) => notFound.some((column) => column.id === id))}
      onChange={(chosen) => setUrlState({ agents: chosen.length > 0 ? chosen : undefined })}
    />
  );
}
