// Another tool can leave a password or a token in a lock entry's URL. Skillscope stores none, so what it keeps of an
// entry has a mark in that URL's place, and the URL is taken from the lock file again for as long as that has it.
import { isRecord } from '../base/json.ts';
import { urlWithoutCredentials } from './sources/credentials.ts';

const safeText = (text: string): string =>
  /^[\w+.-]+:\/\/|^[^/\\@]+:[^/\\]*@|^[^/\\@]+@[\w-]+\.[a-z.-]+\//i.test(text) ? urlWithoutCredentials(text) : text;

/** Copies an entry with `replace` applied to each URL that has or had a credential. */
function mapUrls(value: unknown, replace: (safe: string, whole?: string) => unknown): unknown {
  if (typeof value === 'string') return safeText(value) === value ? value : replace(safeText(value), value);
  if (Array.isArray(value)) return value.map((item) => mapUrls(item, replace));
  if (!isRecord(value)) return value;
  if (typeof value.withoutCredentials === 'string') return replace(value.withoutCredentials);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapUrls(item, replace)]));
}

export const entryWithoutCredentials = <Stored>(entry: Stored): Stored => mapUrls(entry, (safe) => safe) as Stored;

export const markCredentials = (entry: unknown): unknown => mapUrls(entry, (safe) => ({ withoutCredentials: safe }));

/** The URLs with a credential, by their form without it. The last of a form wins. */
export function credentialsIn(entries: unknown): Map<string, string> {
  const urls = new Map<string, string>();
  mapUrls(entries, (safe, whole) => whole && urls.set(safe, whole));
  return urls;
}

/** Fills each mark from the first of `known` that has its URL. */
export const restoreCredentials = (entry: unknown, ...known: Map<string, string>[]): unknown =>
  mapUrls(entry, (safe, whole) => whole ?? known.find((urls) => urls.has(safe))?.get(safe) ?? safe);
