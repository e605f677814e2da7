import fs from 'node:fs';
import { parentOf, parseJson, recordOf, USE_MARKS, type Use, usesIn } from '@skillscope/core';
import { readIfPresent, replaceFile } from '../changes/safe-write.ts';
import { scanRecords } from './scan-records.ts';

/** The index is only a cache: one in another format is built again. */
const FORMAT = 1;
const MAX_DEPTH = 4;

interface Indexed {
  inode: number;
  offset: number;
  /** The size when it was last read. It differs from `offset` while the last line is unfinished. */
  size: number;
  uses: Use[];
}

/** The uses of skills in all transcripts. It is stored, so that a later update reads only what is new. */
export class UseIndex {
  /** Bytes, of the update that is under way or was last made. */
  readonly progress = { read: 0, total: 0, isDone: false };
  private readonly folder: string;
  private readonly file: string;
  private files: Map<string, Indexed> | undefined;

  constructor(configDir: string, dataDir: string) {
    this.folder = `${configDir}/projects`;
    this.file = `${dataDir}/cache/uses.json`;
  }

  *uses(): Generator<Use> {
    for (const { uses } of this.files?.values() ?? []) yield* uses;
  }

  /** Says whether the uses are different now. Only one update may run at a time. */
  async update({ stores, signal }: { stores: boolean; signal?: AbortSignal }): Promise<boolean> {
    const isFirst = !this.files;
    const known = this.files ?? this.load();
    const found = await transcriptsBelow(this.folder, MAX_DEPTH);
    const files = new Map(
      found.map(({ file, ino, size }) => {
        const indexed = known.get(file);
        return [
          file,
          indexed?.inode === ino && indexed.size <= size ? indexed : { inode: ino, offset: 0, size: 0, uses: [] },
        ];
      }),
    );
    const before = [...this.uses()].length;
    this.files = files;

    const grown = found.filter(({ file, size }) => files.get(file)?.size !== size);
    Object.assign(this.progress, {
      read: 0,
      total: grown.reduce((sum, { file, size }) => sum + size - (files.get(file)?.offset ?? 0), 0),
    });
    for (const { file, size } of grown) await this.read(file, size, files.get(file) as Indexed, signal);
    this.progress.isDone = true;
    if (stores && (grown.length > 0 || known.size !== files.size)) this.store();
    const after = [...this.uses()].length;
    return after !== before || (isFirst && after > 0);
  }

  private async read(file: string, size: number, indexed: Indexed, signal: AbortSignal | undefined): Promise<void> {
    const base = this.progress.read - indexed.offset;
    const ids = new Set(indexed.uses.map(({ id }) => id));
    // A last line without its line end is read again next time.
    const take = (record: unknown): void =>
      void indexed.uses.push(...usesIn(record).filter(({ id }) => !ids.has(id) && ids.add(id)));
    const isStopped = (position: number): boolean => {
      this.progress.read = Math.min(base + position, this.progress.total);
      return signal?.aborted === true;
    };
    // A transcript that cannot be read adds nothing, and the others still count.
    indexed.offset = await scanRecords(file, indexed.offset, { marks: USE_MARKS, take }, isStopped).catch(
      () => indexed.offset,
    );
    if (!signal?.aborted) indexed.size = size;
  }

  private load(): Map<string, Indexed> {
    try {
      const { format, files } = recordOf(parseJson(fs.readFileSync(this.file, 'utf8')).value);
      return new Map(
        format === FORMAT
          ? (Object.entries(recordOf(files)) as [string, Indexed][]).filter(([, { uses }]) => Array.isArray(uses))
          : [],
      );
    } catch {
      return new Map();
    }
  }

  private store(): void {
    try {
      fs.mkdirSync(parentOf(this.file), { recursive: true, mode: 0o700 });
      const content = JSON.stringify({ format: FORMAT, files: Object.fromEntries(this.files ?? []) });
      replaceFile(this.file, readIfPresent(this.file), Buffer.from(content), 0o600);
    } catch {
      // Without the cache, the next start merely reads again.
    }
  }
}

/** A conversation's subagents have transcripts in folders below it. */
async function transcriptsBelow(folder: string, depth: number): Promise<{ file: string; ino: number; size: number }[]> {
  const found = [];
  for (const entry of await fs.promises.readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = `${folder}/${entry.name}`;
    if (entry.isDirectory() && depth > 0) found.push(...(await transcriptsBelow(file, depth - 1)));
    const stats = entry.isFile() && file.endsWith('.jsonl') && (await fs.promises.stat(file).catch(() => undefined));
    if (stats) found.push({ file, ino: stats.ino, size: stats.size });
  }
  return found;
}
