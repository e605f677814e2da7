import { LAYER_LABELS } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useOverview } from '../api/use-read.ts';
import { FilePath } from '../ui/file-path.tsx';
import { PickOne } from '../ui/menu.tsx';
import { useEditing } from './editing.tsx';

export function LayerPicker(): ReactElement | null {
  const { layers } = useOverview();
  const { layer, setLayer, isReadOnly } = useEditing();
  if (isReadOnly) return null;
  return (
    <PickOne
      button={
        <>
          <span className="font-normal text-soft">Save for:</span> {LAYER_LABELS[layer]}
        </>
      }
      choices={layers.map(({ layer: value, file }) => ({
        value,
        label: LAYER_LABELS[value],
        hint: <FilePath file={file} />,
      }))}
      chosen={layer}
      onChange={setLayer}
    />
  );
}
