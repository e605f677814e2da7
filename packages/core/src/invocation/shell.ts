import type { Skill } from '../resolve/inventory.ts';
import type { Settings } from '../settings/merge.ts';

/** Why this skill's injected commands never run, if they do not. */
export function shellStoppedBy({ scope }: Skill, { shellExecutionOff }: Settings): 'sync' | 'setting' | undefined {
  if (scope === 'synced') return 'sync';
  return shellExecutionOff && scope !== 'enterprise' ? 'setting' : undefined;
}
