import { createHash } from 'node:crypto';
import fs from 'node:fs';
import {
  type Activities,
  countByKind,
  type Entry,
  type HashReader,
  type Inventory,
  type Pack,
  type PackFacts,
  type PackRow,
  type Packs,
  packRow,
  readPristine,
  type TrustItem,
  trustOfPack,
} from '@skillscope/core';
import { openUncached } from './files/file-cache.ts';
import { type Request, scenarioOf } from './request.ts';
import { trustReader } from './trust.ts';
import type { Workspace } from './workspace.ts';

const MAX_FILE_BYTES = 64 * 1_048_576;

function bytesOf({ real }: Entry): Uint8Array | undefined {
  try {
    const stats = fs.statSync(real);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? fs.readFileSync(real) : undefined;
  } catch {
    return undefined;
  }
}

function modifiedAt(path: string): number {
  try {
    return fs.statSync(path).mtimeMs;
  } catch {
    return Number.NaN;
  }
}

export const hashReader = ({ files, dataDir }: Workspace): HashReader => ({
  open: files.open,
  bytesOf,
  modifiedAt,
  createHash,
  pristineOf: (hash) => readPristine(openUncached, dataDir, hash),
});

/** Gathers what the report on packs needs. `rowOf` is the slow part, so a server can pause between packs. */
export function packReader(
  workspace: Workspace,
  request: Request,
  known: { inventory: Inventory; packs: Packs; activities: Activities },
): { facts: PackFacts; rowOf(pack: Pack): { row: PackRow; trust: TrustItem[] } } {
  const { inventory, packs, activities } = known;
  const scenario = scenarioOf(workspace.files.open, request);
  const facts = { ...hashReader(workspace), inventory, packs, activities, scenario };
  const { open, contentsOf } = trustReader(workspace, request, inventory);
  return {
    facts,
    rowOf(pack) {
      const trust = trustOfPack(open, inventory.snapshot, pack, contentsOf);
      return { row: packRow(facts, pack, countByKind(trust)), trust };
    },
  };
}
