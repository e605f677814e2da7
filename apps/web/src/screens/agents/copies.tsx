import { type AgentColumn, type AgentRow, agentTitle, count, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { useUrlState } from '../../api/url-state.ts';
import { PreviewButton } from '../../changes/preview-button.tsx';
import { Comparison } from '../../shared/comparison.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { FilePath, withoutSkillFile } from '../../ui/file-path.tsx';
import { Section } from '../../ui/layout.tsx';

interface Props {
  row: AgentRow;
  /** The files that have the row's name, itself included. */
  copies: AgentRow[];
  columns: AgentColumn[];
}

export function Copies({ row, copies, columns }: Props): ReactElement {
  const { agents } = useUrlState();
  const [isComparing, setComparing] = useState(false);
  const ordered = [row, ...copies.filter(({ file }) => file !== row.file)];
  const finders = ({ cells }: AgentRow): string =>
    columns
      .filter(({ id }) => cells.some(({ agent, status }) => agent === id && status !== 'absent'))
      .map(agentTitle)
      .join(', ');
  return (
    <Section title={`${count(copies.length)} copies ${row.isDrifted ? 'that differ' : 'with the same files'}`}>
      {row.isDrifted && (
        <button type="button" className="button" onClick={() => setComparing(true)}>
          Show the differences…
        </button>
      )}
      <ul className="card divide-y">
        {ordered.map((copy) => (
          <li key={copy.file} className="space-y-1.5 px-3 py-2">
            <FilePath file={withoutSkillFile(copy.file)} />
            <p className="text-soft text-xs">Found by {finders(copy) || 'none of these agents'}</p>
            <KeepButton name={row.name} file={copy.file} />
          </li>
        ))}
      </ul>
      {isComparing && (
        <Dialog title={`Copies of ${visibleLine(row.name)}`} holdsWork onClose={() => setComparing(false)}>
          <Comparison
            className="max-h-[calc(100dvh-13rem)]"
            matrix={{ agents }}
            copies={ordered.map(({ file }) => ({
              id: file,
              file,
              label: file === row.file ? 'This copy' : 'Other copy',
            }))}
          >
            {(file) => <KeepButton name={row.name} file={file} onOpen={() => setComparing(false)} />}
          </Comparison>
        </Dialog>
      )}
    </Section>
  );
}

/** Only a skill's folder can be linked to, so a command has no button. */
function KeepButton({ name, file, onOpen }: { name: string; file: string; onOpen?(): void }): ReactElement | false {
  return (
    file.endsWith('/SKILL.md') && (
      <PreviewButton
        label="Keep this one and link the rest"
        title={`Keep one copy of ${name}`}
        intent={{ type: 'keep-one', file }}
        onOpen={onOpen}
      />
    )
  );
}
