import type { Entry } from '../../../base/entry.ts';
import { JSON_FILE, recordOf, textOf } from '../../../base/json.ts';
import { TEXT_FILE } from '../../../base/text.ts';
import { manifestOf } from '../folders/skill-folders.ts';

export const COMMIT_LENGTH = 12;

/** What a marketplace offers. `source` is the plugin's folder inside the marketplace, if it has one. */
interface Offered {
  marketplace: Entry;
  entry: Record<string, unknown>;
  source: string | undefined;
}

function versionOnOffer({ marketplace, entry, source }: Offered): string | undefined {
  if (source === undefined) return versionInEntry(entry);
  return versionOf(marketplace.child(source)) || versionInEntry(entry) || commitOf(marketplace);
}

function versionInEntry(entry: Offered['entry']): string | undefined {
  const { sha, sha256 } = recordOf(entry.source);
  return textOf(entry.version) || textOf(sha ?? sha256)?.slice(0, COMMIT_LENGTH);
}

/** The cached copy that Claude Code uses for a plugin with no install record, which is the version on offer. */
export function findCachedCopy(copies: Entry, offered: Offered, isRecorded = false): Entry | undefined {
  const version = versionOnOffer(offered);
  const live = copies.subfolders().filter((copy) => copy.child('.orphaned_at').type === 'missing');
  const fetched = recordOf(offered.entry.source);
  if (isLinked(offered)) return undefined;
  const namesOwnCopy = fetched.source === 'command' || (fetched.source === 'npm' && fetched.version);
  const mayGuess = !version && !isRecorded && fetched.source && !namesOwnCopy;
  if (mayGuess && live.length === 1) return live[0];
  const name = (version || 'unknown').replace(/[^\w.-]/g, '-');
  return live.find((copy) => copy.name === name);
}

/**
 * In a seed only the entry gives the version, and not once the plugin has an install record here. The only copy serves
 * at any version, unless the plugin is fetched from elsewhere and has a stated version or such a record.
 */
export function findSeededCopy(seeds: Entry[], offered: Offered, isInstalled: boolean): Entry | undefined {
  const isFetched = offered.source === undefined;
  if (isLinked(offered) || (isFetched && isInstalled)) return undefined;
  const byEntry = { ...offered, source: undefined };
  const exact = isInstalled ? undefined : seeds.map((copies) => findCachedCopy(copies, byEntry)).find(Boolean);
  if (exact || (isFetched && versionInEntry(offered.entry))) return exact;
  return seeds.map((copies) => copies.subfolders()).find(({ length }) => length === 1)?.[0];
}

/** A command in `link` mode names a folder that is used in place, so no copy stands in for it. */
function isLinked({ entry }: Offered): boolean {
  const { source, mode } = recordOf(entry.source);
  return source === 'command' && mode === 'link';
}

export const versionOf = (plugin: Entry): string | undefined =>
  textOf(recordOf(manifestOf(plugin).read(JSON_FILE).value?.value).version);

/** A marketplace is either a git clone or a download that records its commit in `.gcs-sha`. */
export function commitOf(marketplace: Entry): string | undefined {
  const read = (path: string): string | undefined => marketplace.child(path).read(TEXT_FILE).value?.trim();
  const head = read('.git/HEAD') ?? read('.gcs-sha');
  const branch = head?.match(/^ref: (refs\/.+)/)?.[1];
  if (!branch) return head?.slice(0, COMMIT_LENGTH);
  const packed = read('.git/packed-refs')?.split('\n') ?? [];
  return (read(`.git/${branch}`) ?? packed.find((line) => line.endsWith(` ${branch}`)))?.slice(0, COMMIT_LENGTH);
}
