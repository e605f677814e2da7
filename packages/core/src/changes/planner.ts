import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import type { Open } from '../base/entry.ts';
import { Refusal } from '../base/refusal.ts';
import type { Operation } from '../model/change.ts';
import type { Skill } from '../model/inventory.ts';
import { READ_ONLY_SCOPES } from '../model/scopes.ts';
import type { CreateHash } from '../packs/content-hash.ts';

/** The inputs of a plan. `open` bypasses the shared cache, because a plan needs whole files. */
export interface Planner {
  inventory: Inventory;
  open: Open;
  /** Where Skillscope keeps its own files. */
  dataDir: string;
  now: number;
  createHash: CreateHash;
  /** Throws the refusal that the writer would give, such as for a read-only file. */
  assertWritable(operations: Operation[]): void;
  /** Opens the files as they would be after these operations. It shares the cache, so it is for predictions. */
  openAfter(operations: Operation[]): Open;
  /** A real path outside the project that the user has agreed to. */
  confirmedPath: string | undefined;
}

export const PICKED_UP = 'A running Claude Code picks this up by itself.';
export const NOTHING_TO_RELOAD = 'Nothing changes for Claude Code.';
export const RELOAD_PLUGINS = 'A running Claude Code needs /reload-plugins.';

export function skillById({ skills }: Inventory, id: string): Skill & { file: string } {
  const skill = skills.find((candidate) => candidate.id === id);
  if (!skill) throw new Refusal('That skill is not there any more.');
  if (skill.file === null) throw new Refusal(READ_ONLY_SCOPES['built-in'] ?? '');
  return skill as Skill & { file: string };
}

export function changeableSkill(inventory: Inventory, id: string): Skill & { file: string } {
  const skill = skillById(inventory, id);
  const obstacle = READ_ONLY_SCOPES[skill.scope];
  if (obstacle) throw new Refusal(`${skill.file} is read-only. ${obstacle}`);
  return skill;
}
