// Each fetch has a folder of its own, which counts only once its about.json is there.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { type Fetched, fetchedFolderOf } from '@skillscope/core';

const HOUR_MS = 3_600_000;
const KEPT = { ms: 24 * HOUR_MS, bytes: 512 * 1_048_576 };

export function startFetch(dataDir: string): { id: string; folder: string } {
  const id = randomBytes(8).toString('hex');
  const folder = `${fetchedFolderOf(dataDir)}/${id}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { id, folder };
}

export function finishFetch(folder: string, fetched: Fetched, bytes: number): void {
  fs.writeFileSync(`${folder}/about.json`, JSON.stringify({ format: 1, bytes, fetched }), { mode: 0o600 });
}

export function removeFetch(folder: string): void {
  try {
    // The record goes first, so that no plan can read half of the files.
    fs.rmSync(`${folder}/about.json`, { force: true });
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A later fetch tries again.
  }
}

/** What is less than an hour old always stays, since it may be under way or shown in a preview. */
export function pruneFetches(dataDir: string): void {
  const cache = fetchedFolderOf(dataDir);
  const fetches = fs.readdirSync(cache).map((id) => {
    const folder = `${cache}/${id}`;
    return { folder, age: Date.now() - (fs.lstatSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) };
  });
  let total = 0;
  for (const { folder, age } of fetches.sort((one, other) => one.age - other.age)) {
    const bytes = bytesOf(folder);
    total += bytes ?? 0;
    if (age > KEPT.ms || (age > HOUR_MS && (bytes === undefined || total > KEPT.bytes))) removeFetch(folder);
  }
}

function bytesOf(folder: string): number | undefined {
  try {
    return JSON.parse(fs.readFileSync(`${folder}/about.json`, 'utf8')).bytes;
  } catch {
    return undefined;
  }
}
