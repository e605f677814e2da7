import { visible } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useOverview } from '../../api/use-read.ts';
import { PreviewButton } from '../../changes/preview-button.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { FilePath } from '../../ui/file-path.tsx';

/** Lists the settings files that Claude Code ignores, with the ways to fix each. */
export function InvalidFiles(): ReactElement[] {
  const { openInEditor, isReadOnly } = useChanges();
  return useOverview().voidFiles.map(({ file, line, cause, isRepairable }) => (
    <section
      key={file}
      aria-label={`Ignored file ${file}`}
      className="card mx-5 mb-3 flex items-center gap-2 border-bad p-3"
    >
      <p className="flex-1">
        <FilePath file={file} line={line} /> is ignored as a whole, with any overrides in it: {visible(cause)}.
      </p>
      <button type="button" className="button" disabled={isReadOnly} onClick={() => openInEditor({ settings: file })}>
        Open in your editor
      </button>
      {isRepairable && (
        <PreviewButton
          label="Repair"
          title="Repair this settings file"
          isPrimary
          intent={{ type: 'repair-settings', file }}
        />
      )}
    </section>
  ));
}
