import { visibleLine, YOURS } from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { useChanges } from '../../changes/use-changes.ts';
import { FilePath } from '../../ui/file-path.tsx';
import { ScreenHeading } from '../../ui/layout.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { Message } from '../../ui/messages.tsx';
import { VirtualGrid } from '../../ui/virtual-grid.tsx';
import { PackPane } from './pack-pane.tsx';
import { PackCells, PackHeader, type Row } from './pack-row.tsx';
import type { Step } from './steps.ts';

const PackDialog = lazyComponent(() => import('./pack-dialog.tsx'));

export function PacksScreen(): ReactElement {
  const { pack: selected } = useUrlState();
  const setUrlState = useSetUrlState();
  const { isReadOnly, dismissNotice } = useChanges();
  const { data: report, error } = useRead('packs', {});
  const [step, setStep] = useState<Step>();
  const packs: Row[] = report?.packs.map((pack) => ({ ...pack, pack })) ?? [];
  const rows = report?.yours.skills && packs.length > 0 ? [...packs, { ...report.yours, name: YOURS }] : packs;

  function start(first: Step): void {
    // The notice would cover the dialog's button.
    dismissNotice();
    setStep(first);
  }
  const action = (label: string, first: Step, className = ''): ReactElement => (
    <button type="button" className={`button ${className}`} disabled={isReadOnly} onClick={() => start(first)}>
      {label}…
    </button>
  );

  return (
    <div className="flex min-h-0 flex-1">
      <div className="@container/screen flex min-w-0 flex-1 flex-col">
        <ScreenHeading
          title={visibleLine(report?.headline ?? 'Where do your skills come from?')}
          lead="A pack is the skills from one source. Nothing is fetched until you ask."
        >
          {action('Restore what is missing', { kind: 'sync' })}
          {packs.length > 0 && action('Update all', { kind: 'update' })}
          {action('Add', { kind: 'add' }, 'primary')}
        </ScreenHeading>
        {report?.problems.map(({ file, message }) => (
          <p key={file} role="alert" className="wrap-anywhere mx-5 mb-3 rounded-lg bg-bad-wash px-3 py-2 text-bad">
            <FilePath file={file} /> {visibleLine(message)}
          </p>
        ))}
        <VirtualGrid
          label="Packs"
          page={report && { total: rows.length, offset: 0, items: rows }}
          error={error}
          loadingText="Comparing your skills with what was installed…"
          empty={
            <Message title="No packs here">
              Skillscope looked for plugins, the lock files of the skills CLI, skills from gh, and git clones. “Add”
              shows what a pack would do before it installs anything.
            </Message>
          }
          onScrolledTo={() => undefined}
          rowHeight={57}
          rowClass="flex items-center gap-5 px-5"
          header={<PackHeader />}
          keyOf={({ name }) => name}
          isSelected={({ name }) => name === selected}
          onSelect={({ name }) => setUrlState({ pack: name })}
        >
          {(row) => <PackCells {...row} />}
        </VirtualGrid>
      </div>
      {selected && <PackPane name={selected} onStart={start} />}
      {step && <PackDialog first={step} onClose={() => setStep(undefined)} />}
    </div>
  );
}
