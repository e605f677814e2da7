import type { SkillFile } from '../../agents/claude-code/folders/skill-file.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { resolve } from '../../agents/claude-code/resolve/resolve.ts';
import { otherProjectsOf } from '../../agents/claude-code/snapshot/snapshot.ts';
import { takeSnapshot } from '../../agents/claude-code/snapshot/take-snapshot.ts';
import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { parentOf } from '../../base/paths.ts';
import { findRepository } from '../../base/repository.ts';
import type { Change, Note, OperationView } from '../../model/change.ts';
import type { Scenario } from '../../model/machine.ts';
import { otherAgentNotes } from '../agents/effects.ts';
import type { Planner } from '../planner.ts';
import { type BrokenReference, findBrokenReferences } from './broken-references.ts';
import { type ListingEffect, listingEffect, type NameEffect, nameEffects, type Runs } from './effect.ts';
import { usersPathsOf, viewOf } from './operation-view.ts';
import { findPathReferences } from './path-references.ts';
import { shadowWarnings } from './shadowing.ts';

/** The full effect of a change, computed by resolving the files as they would be afterwards. */
export interface Preview {
  summary: string;
  operations: OperationView[];
  notes: Note[];
  reload: string;
  names: NameEffect[];
  listing: ListingEffect;
  /** The names that run something now and would run something else, or nothing, in the user's other projects. */
  elsewhere: { name: string; after: Runs; projects: string[] }[];
  ties: BrokenReference[];
}

export interface PreviewInputs {
  scenario: Scenario;
  after: Inventory;
  /** These open the files before and after the change. */
  openBefore: Open;
  openAfter: Open;
}

export function previewChange(
  { inventory, open, dataDir }: Omit<Planner, 'confirmedPath'>,
  change: Change,
  inputs: PreviewInputs,
): Preview {
  const { summary, notes, reload, removedNames = [] } = change;
  const names = nameEffects(
    inventory,
    inputs.after,
    removedNames.flatMap(({ name, newName }) => (newName ? [name, newName] : name)),
  );
  const ownFolder = open(dataDir).real;
  const usersPaths = (operation: OperationView): string[] => usersPathsOf(operation, ownFolder);
  const operations = change.operations.map(viewOf).filter((operation) => usersPaths(operation).length > 0);
  return {
    summary,
    operations: operations.map((operation) => ({
      ...operation,
      inRepository: usersPaths(operation).some((path) =>
        findRepository(open, open(path).isLink ? parentOf(path) : path),
      ),
    })),
    notes: [
      ...shadowWarnings(change, inputs),
      ...(operations.length > 0 ? otherAgentNotes(inventory, change, inputs.openBefore, inputs.openAfter) : []),
      ...notes,
    ],
    reload,
    names,
    listing: listingEffect(inventory, inputs.after),
    elsewhere:
      operations.length > 0 ? effectsElsewhere(inventory, inputs, affectedNames(inventory, inputs.after, names)) : [],
    ties: [
      ...findBrokenReferences(open, inventory, inputs.after, removedNames),
      ...findPathReferences({ inventory, open, dataDir }, change.operations),
    ],
  };
}

/** Includes added, removed and disabled copies: even if shadowed here, they may run in another project. */
function affectedNames(before: Inventory, after: Inventory, effects: NameEffect[]): Set<string> {
  const onlyIn = (one: Inventory, other: Inventory): string[] => {
    const ids = new Set(other.skills.map(({ id }) => id));
    return one.skills.filter(({ id }) => !ids.has(id)).map(({ name }) => name);
  };
  return new Set([...effects.map(({ name }) => name), ...onlyIn(before, after), ...onlyIn(after, before)]);
}

function effectsElsewhere(
  { snapshot }: Inventory,
  { scenario, openBefore, openAfter }: PreviewInputs,
  names: Set<string>,
): Preview['elsewhere'] {
  if (names.size === 0) return [];
  const effects = otherProjectsOf(openBefore, snapshot, scenario.now).flatMap((other) => {
    // Only these names can change, so the rest need not be resolved once for each project.
    const narrowed = (open: Open): Inventory => {
      const whole = takeSnapshot(open, snapshot.machine, other);
      const hasDependents = ({ name, head }: SkillFile): boolean => names.has(name) || names.has(head?.name ?? '');
      const plugins = whole.plugins.filter(({ prefix }) => [...names].some((name) => name.startsWith(`${prefix}:`)));
      return resolve(
        {
          ...whole,
          skills: whole.skills.filter(hasDependents),
          commands: whole.commands.filter(hasDependents),
          plugins,
        },
        other,
      );
    };
    return nameEffects(narrowed(openBefore), narrowed(openAfter), [])
      .filter(({ before }) => before.user ?? before.model)
      .map(({ name, after }) => ({
        name,
        after,
        project: other.project ?? '',
      }));
  });
  const alike = groupBy(effects, ({ name, after }) => JSON.stringify([name, after]));
  return [...alike.values()].map((group) => {
    const [{ name, after }] = group;
    return { name, after, projects: group.map(({ project }) => project) };
  });
}
