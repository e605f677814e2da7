import type { Inventory } from '../resolve/inventory.ts';
import type { Change, Intent } from './change.ts';
import { planPlugin } from './plan-plugin.ts';
import { planStates } from './plan-states.ts';

/** Turns an intent into the smallest change that fulfils it. Throws a Refusal when none is safe or would work. */
export function plan(inventory: Inventory, intent: Intent): Change {
  return intent.type === 'set-state' ? planStates(inventory, intent) : planPlugin(inventory.snapshot, intent);
}
