import { Refusal } from '../refusal.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { LAYER_LABELS } from '../wording/labels.ts';
import type { Change, Intent } from './change.ts';
import { outrankedNote, outranking, policyNote } from './outranked.ts';
import { setKeys, targetOf } from './target.ts';

const VALUES = { on: true, off: false, inherit: undefined };

export function planPlugin(snapshot: Snapshot, intent: Intent & { type: 'set-plugin' }): Change {
  const { plugin: key, state, layer } = intent;
  const target = targetOf(snapshot, intent);
  const from = target.values.enabledPlugins.get(key);
  if (from === undefined && !snapshot.plugins.some((plugin) => plugin.key === key)) {
    const known = snapshot.plugins.map((plugin) => plugin.key).join(', ') || 'none';
    throw new Refusal(`No plugin is called ${key}. Installed here: ${known}.`);
  }
  const higher = state === 'inherit' ? undefined : outranking(snapshot.layers, target, 'enabledPlugins', key);
  if (higher?.layer === 'managed') throw new Refusal(policyNote(key, higher).text);

  const action = state === 'inherit' ? `Let the plugin ${key} inherit` : `Turn the plugin ${key} ${state}`;
  return {
    summary: `${action} for "${LAYER_LABELS[layer]}"`,
    operations: setKeys(snapshot, target, 'enabledPlugins', [{ key, from, to: VALUES[state] }]),
    notes: higher ? [outrankedNote(key, higher, intent)] : [],
    reload: 'A running Claude Code needs /reload-plugins.',
  };
}
