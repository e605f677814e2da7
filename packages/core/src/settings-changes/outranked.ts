import type { MapSection, Note } from '../changes/change.ts';
import type { IntentOf } from '../changes/intent.ts';
import type { LayerFile } from '../settings/layers.ts';
import { LAYER_LABELS } from '../wording/labels.ts';

/** The highest file above `target` that sets the key, and so would still decide it after a write. */
export function outranking(
  layers: LayerFile[],
  target: LayerFile,
  section: MapSection,
  key: string,
): LayerFile | undefined {
  return layers.slice(layers.indexOf(target) + 1).findLast(({ values }) => values[section].has(key));
}

export function outrankedNote(subject: string, higher: LayerFile, intent: IntentOf<'set-state' | 'set-plugin'>): Note {
  const label = LAYER_LABELS[higher.layer];
  const text = `"${label}" also sets ${subject} and ranks higher, so nothing changes here.`;
  if (higher.layer === 'managed' || higher.layer === 'added') return { text };
  return {
    text,
    offer: { label: `Save for "${label}" too`, intent: { ...intent, layer: higher.layer, confirmedPath: undefined } },
  };
}

export const policyNote = (subject: string, policy: LayerFile): Note => ({
  text: `Your organisation sets ${subject} in ${policy.file}, which outranks your settings. Ask its administrator.`,
});
