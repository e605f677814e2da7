// A skill as it was installed, kept for redo and as the base of a merge. It is one file, which is far quicker to write
// than a second tree: a line of JSON that lists the files, then their bytes.
import type { Format, Open } from '../base/entry.ts';
import { listOf, parseJson, recordOf } from '../base/json.ts';
import type { FileContents } from '../model/change.ts';

const FORMAT = 1;
const LINE_FEED = 10;

/** `top` is the data directory, or the folder of a fetch for what was found in its source's history. */
export const pristineFile = (top: string, hash: string): string => `${top}/packs/pristine/${hash}`;

/** The parts of the stored file, in order. */
export function pristineParts(files: FileContents): Uint8Array[] {
  const list = [...files].map(([path, { bytes, isExecutable }]) => ({ path, size: bytes.length, isExecutable }));
  const head = new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, files: list })}\n`);
  return [head, ...[...files.values()].map(({ bytes }) => bytes)];
}

const PRISTINE: Format<FileContents | undefined> = {
  maxBytes: 2 ** 30,
  parse(stored) {
    let end = stored.indexOf(LINE_FEED) + 1;
    const { format, files: list } = recordOf(parseJson(new TextDecoder().decode(stored.subarray(0, end))).value);
    const files: FileContents = new Map();
    for (const { path, size, isExecutable } of listOf(list).map(recordOf)) {
      const bytes = new Uint8Array(stored.subarray(end, end + Number(size)));
      files.set(String(path), { bytes, isExecutable: isExecutable === true });
      end += Number(size);
    }
    return format === FORMAT && end === stored.length ? files : undefined;
  },
};

/** The files that were installed with this hash in their lock entry, unless the copy is gone or cut short. */
export const readPristine = (open: Open, top: string, hash: string): FileContents | undefined =>
  /^[0-9a-f]{40,64}$/.test(hash) ? open(pristineFile(top, hash)).read(PRISTINE).value : undefined;
