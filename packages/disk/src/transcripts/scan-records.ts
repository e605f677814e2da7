import fs from 'node:fs';
import { parseJson } from '@skillscope/core';

/** Longer lines are pasted files and images. They are passed over, so that memory stays flat. */
const MAX_LINE_BYTES = 16 * 1_048_576;
const CHUNK_BYTES = 262_144;
const LINE_END = 0x0a;

export interface RecordReader {
  /** Only lines that hold one of these are parsed. */
  readonly marks: string[];
  take(record: unknown): void;
}

/**
 * Streams a JSON Lines file from `start` into `reader`, until it ends or `isDone` says so.
 * Returns where to carry on next time: before a last line that is still being written.
 */
export async function scanRecords(
  file: string,
  start: number,
  reader: RecordReader,
  isDone: (offset: number) => boolean,
): Promise<number> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const handle = await fs.promises.open(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  let [position, lineStart] = [start, start];
  let pieces: Buffer[] = [];

  const offer = (tail: Buffer): void => {
    const line = pieces.length > 0 ? Buffer.concat([...pieces, tail]) : tail;
    if (reader.marks.some((mark) => line.includes(mark))) reader.take(parseJson(line.toString()).value);
  };
  try {
    while (!isDone(position)) {
      const { bytesRead } = await handle.read(buffer, 0, CHUNK_BYTES, position);
      const chunk = buffer.subarray(0, bytesRead);
      if (bytesRead === 0) {
        offer(chunk);
        break;
      }
      let from = 0;
      for (let end = chunk.indexOf(LINE_END); end >= 0; end = chunk.indexOf(LINE_END, from)) {
        if (position - lineStart <= MAX_LINE_BYTES) offer(chunk.subarray(from, end));
        [pieces, from, lineStart] = [[], end + 1, position + end + 1];
      }
      position += bytesRead;
      // The buffer is reused, so the start of an unfinished line is copied.
      if (position - lineStart > MAX_LINE_BYTES) pieces = [];
      else pieces.push(Buffer.from(chunk.subarray(from)));
    }
    return lineStart;
  } finally {
    await handle.close();
  }
}
