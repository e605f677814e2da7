import { visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { ChangeForm } from './change-form.tsx';
import { Effects } from './effects.tsx';
import type { OnDone } from './steps.ts';
import { usePackPreview } from './use-pack-preview.ts';

export function RemoveStep({ pack, onDone }: { pack: string; onDone: OnDone }): ReactElement {
  const previewed = usePackPreview({ type: 'remove-pack', pack });
  const { preview, error } = previewed;
  return (
    <ChangeForm previewed={previewed} action="Remove" onDone={onDone}>
      {preview && !error && (
        <>
          <p className="wrap-anywhere">
            {visibleLine(preview.summary)}. Nothing is deleted: Settings → Archive has each skill, with your edits.
          </p>
          <Effects preview={preview} />
        </>
      )}
    </ChangeForm>
  );
}
