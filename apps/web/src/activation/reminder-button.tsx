import { LAYER_LABELS } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useOverview } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';

/** Removes the hook from wherever it is, or adds it to the layer that states are saved in. */
export function ReminderButton(): ReactElement {
  const present = useOverview().layers.find(({ hasReminder }) => hasReminder);
  const { ask, layer: chosen } = useEditing();
  const layer = present?.layer ?? chosen;
  const label = `${present ? 'Remove' : 'Add'} the reminder hook`;
  return (
    <button
      type="button"
      className="button"
      title="With each request, it asks Claude to consider every listed skill before it acts"
      onClick={() =>
        ask({
          about: 'intent',
          title: `${label} for "${LAYER_LABELS[layer]}"`,
          intent: { type: 'reminder', layer, isOn: !present },
        })
      }
    >
      {label}…
    </button>
  );
}
