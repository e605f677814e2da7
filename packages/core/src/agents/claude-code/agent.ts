import { findRepository } from '../../base/repository.ts';
import type { Agent } from '../../model/agent.ts';
import type { Operation } from '../../model/change.ts';
import type { State, WritableLayer } from '../../model/states.ts';
import { ownFolders } from './folders/own-folders.ts';
import type { Inventory } from './resolve/inventory.ts';
import { resolve } from './resolve/resolve.ts';
import { layerFileOf, setKeys } from './settings/set-keys.ts';
import { takeSnapshot } from './snapshot/take-snapshot.ts';

interface ClaudeCode extends Agent<Inventory> {
  /** Returns the settings edits that give the named skills a state in one layer. */
  switchSkills(inventory: Inventory, names: string[], state: State | 'inherit', layer: WritableLayer): Operation[];
}

export const claudeCode: ClaudeCode = {
  folders(open, machine, scenario) {
    const repository = scenario.project === null ? undefined : findRepository(open, scenario.project);
    return (['skills', 'commands'] as const)
      .flatMap((kind) => ownFolders(open, machine, scenario, repository, kind))
      .map(({ folder }) => folder.path);
  },

  inventory: (open, machine, scenario) => resolve(takeSnapshot(open, machine, scenario), scenario),

  switchSkills({ snapshot }, names, state, layer) {
    const target = layerFileOf(snapshot, layer);
    const to = state === 'inherit' ? undefined : state;
    const edits = names.map((key) => ({ key, from: target.values.skillOverrides.get(key), to }));
    return setKeys(snapshot, target, 'skillOverrides', edits);
  },
};
