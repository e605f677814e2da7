import type { Open } from '../../base/entry.ts';
import { JSON_FILE, recordOf } from '../../base/json.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Fetched } from '../../model/pack.ts';

/** Each fetch has a folder in here, named by its id, with `about.json` and any `files`. */
export const fetchedFolderOf = (dataDir: string): string => `${dataDir}/packs/fetched`;

export function readFetched(open: Open, dataDir: string, id: string): Fetched {
  const about = /^[\da-f]+$/.test(id)
    ? open(`${fetchedFolderOf(dataDir)}/${id}/about.json`).read(JSON_FILE)
    : undefined;
  const { format, fetched } = recordOf(about?.value?.value);
  if (format !== 1) throw new Refusal('The fetched files are no longer there. Fetch the source again.');
  return fetched as Fetched;
}
