// Removes the pristine copies and replaced files that nothing needs any more.
import fs from 'node:fs';
import { parseJson, Refusal, readLockFiles, recordOf } from '@skillscope/core';
import { readIfPresent } from '../changes/safe-write.ts';
import { openUncached } from '../files/file-cache.ts';
import { errorCode } from '../files/system-paths.ts';
import type { Workspace } from '../workspace.ts';

const KEPT_MS = 30 * 24 * 3_600_000;
/** An undone change can be redone for as long as it is among this many newest ones. */
const REDOABLE_CHANGES = 50;
/** A hash, or the name of a folder in `replaced`. */
const KEPT_NAME = /[\da-f]{40,64}|[\da-f]{16}-\d+/g;

const namesIn = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
const textIn = (file: string): string => readIfPresent(file)?.toString() ?? '';

/** What is still needed gets a new time, so that the history is read about once a month and not at each change. */
export function pruneKept(workspace: Workspace): void {
  const now = new Date();
  try {
    const old = ['pristine', 'replaced']
      .map((kind) => `${workspace.dataDir}/packs/${kind}`)
      .flatMap((folder) => namesIn(folder).map((name) => ({ name, path: `${folder}/${name}` })))
      .filter(({ path }) => now.getTime() - fs.lstatSync(path).mtimeMs > KEPT_MS);
    const needed = new Set(old.length > 0 ? neededNames(workspace) : []);
    for (const { name, path } of old)
      if (needed.has(name)) fs.utimesSync(path, now, now);
      else fs.rmSync(path, { recursive: true, force: true });
  } catch (error) {
    // What cannot be read might name anything. A later change tries again.
    if (!errorCode(error) && !(error instanceof Refusal)) throw error;
  }
}

/** Texts are searched, so that a damaged record or one in a newer format also keeps what it names. */
function* neededNames(workspace: Workspace): Generator<string> {
  const { dataDir, machine } = workspace;
  const namesOf = (text: string): string[] => text.match(KEPT_NAME) ?? [];
  const records = namesIn(`${dataDir}/history`).sort((one, other) => idOf(other) - idOf(one));
  const projects = new Set<string | null>([null, ...workspace.knownProjects()]);
  for (const [age, name] of records.entries()) {
    const text = textIn(`${dataDir}/history/${name}`);
    const { undone, project } = recordOf(parseJson(text).value);
    if (typeof project === 'string') projects.add(project);
    if (undone !== true || age < REDOABLE_CHANGES) yield* namesOf(text);
  }
  for (const project of projects)
    for (const { entries } of readLockFiles(openUncached, machine, project))
      yield* entries.flatMap(({ hash }) => hash ?? []);
  for (const id of namesIn(`${dataDir}/archive`).filter((name) => /^\d+$/.test(name)))
    yield* namesOf(textIn(`${dataDir}/archive/${id}/about.json`));
}

/** The pending record counts as the newest. */
const idOf = (name: string): number => Number.parseInt(name, 10) || Number.MAX_SAFE_INTEGER;
