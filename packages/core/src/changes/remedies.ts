import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import { folderAndName } from '../base/paths.ts';
import { fixOf as fixOfPluginFault } from '../checks/health/rules/plugins.ts';
import type { Offer } from '../model/change.ts';
import { describeCopy, isChangeable, type Skill } from '../model/inventory.ts';
import type { Reason } from '../model/reasons.ts';
import type { Layer, WritableLayer } from '../model/states.ts';
import { findConflicts } from '../reports/conflicts.ts';
import { choicesForConflict } from './skills/choices.ts';

const CLASHES: Reason['code'][] = ['shadowed', 'split-winner', 'second-name-taken'];

/** The changes that take the next steps of these copies' reasons. Faults inside a file have their fixes in Health. */
export function remediesFor(inventory: Inventory, copies: Skill[]): Offer[] {
  const { snapshot } = inventory;
  const ofReasons = [
    ...(copies.length > 0 ? repairsOf(snapshot) : []),
    ...copies.flatMap((skill) => skill.reasons.flatMap((reason) => remedyFor(snapshot, skill, reason) ?? [])),
  ];
  const clashing = copies.filter(
    ({ kind, reasons }) => kind !== 'built-in' && reasons.some(({ code }) => CLASHES.includes(code)),
  );
  if (clashing.length === 0) return ofReasons;
  const ofClashes = findConflicts(inventory)
    .filter(({ holders }) => holders.some(({ id }) => clashing.some((skill) => skill.id === id)))
    .flatMap((conflict) => choicesForConflict(inventory, conflict, false).choices);
  return [...ofReasons, ...ofClashes.filter(({ intent }) => intent.type !== 'accept')];
}

/** An ignored settings file may hold the state of any skill. */
const repairsOf = ({ layers }: Snapshot): Offer[] =>
  layers
    .filter(({ isRepairable }) => isRepairable)
    .map(({ file }) => ({ label: `Repair ${folderAndName(file)}`, intent: { type: 'repair-settings', file } }));

function remedyFor(snapshot: Snapshot, skill: Skill, reason: Reason): Offer | undefined {
  const { id, name } = skill;
  const removeField = (field: 'disable-model-invocation' | 'user-invocable', outcome: string): Offer | undefined =>
    isChangeable(skill) && skill.status !== 'shadowed'
      ? { label: `${outcome} ${describeCopy(skill)}`, intent: { type: 'set-field', ids: [id], field, value: null } }
      : undefined;

  switch (reason.code) {
    case 'override': {
      const layer = layerThatUndoes(reason.layer);
      if (!layer || reason.state === 'on') return undefined;
      return { label: `Turn ${name} on`, intent: { type: 'set-state', names: [name], state: 'on', layer } };
    }
    case 'plugin-off': {
      const { plugin, ignoredSwitch } = reason;
      const layer = layerThatUndoes(reason.layer ?? 'user');
      if (!layer || ignoredSwitch) return undefined;
      return { label: `Turn ${plugin} on`, intent: { type: 'set-plugin', plugin, state: 'on', layer } };
    }
    case 'plugin-unavailable':
      return fixOfPluginFault(snapshot, reason);
    case 'closed-to-model':
      return removeField('disable-model-invocation', 'Let Claude call');
    case 'closed-to-user':
      return removeField('user-invocable', 'Allow typing');
    default:
      return undefined;
  }
}

/** The team's file is left alone, since the local one outranks it. */
function layerThatUndoes(layer: Layer): WritableLayer | undefined {
  if (layer === 'project' || layer === 'local') return 'local';
  return layer === 'user' ? layer : undefined;
}
