/** How much a thing deserves attention. The page and the terminal each choose their own colours for it. */
export type Tone = 'good' | 'info' | 'warn' | 'bad' | 'quiet';

export interface Label {
  text: string;
  tone: Tone;
}

/** Formats 12345 as "12,345". `toLocaleString` would add ten milliseconds to the startup of every command. */
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** Lists up to three names, and gives only the count for more. */
export const nameList = (names: string[]): string =>
  names.length > 3 ? plural(names.length, 'skill') : names.join(', ');

/** Keeps the first `max` characters, and adds an ellipsis if there were more. */
export const truncate = (text: string, max: number): string => (text.length > max ? `${text.slice(0, max)}…` : text);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const percent = (fraction: number): string => `${Number((fraction * 100).toPrecision(6))}%`;

export const dateAndTime = (time: string): string =>
  new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

export const DAY_MS = 86_400_000;
export const WEEK_MS = 7 * DAY_MS;

export function timeAgo(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${plural(minutes, 'minute')} ago`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} hours ago`
    : `${plural(Math.floor(minutes / 1440), 'day')} ago`;
}

/** Shortens a path for display, by making it relative to the project or to `~`. */
export function shortPath(fullPath: string, { home, project }: { home: string; project: string | null }): string {
  // The folder between `synced` and a skill is named after the account.
  const path = fullPath.replace(/(\/skills\/synced\/)[^/]+(?=\/[^/]+\/)/, '$1…');
  if (project && project !== home && path.startsWith(`${project}/`)) return path.slice(project.length + 1);
  return path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

/** Text that a shell would split or run is not written into a command. */
export const isShellSafe = (text: string): boolean => /^[\w~./:-]+$/.test(text);

export const withFolder = (flag: string, path: string): string =>
  isShellSafe(path) ? `${flag} ${path}` : `${flag} and that folder`;
