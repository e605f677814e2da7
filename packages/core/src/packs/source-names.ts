// How a recorded source is shown and compared.

/** Drops a URL's user, password and query. Only `git@`, the usual user of ssh, is known to be no secret. */
export const withoutCredentials = (source: string): string =>
  /^[\w+.-]+:\/\//.test(source)
    ? source.replace(/^([\w+.-]+:\/\/)(?!git@[^@]*$)(?:[^/]*@|[^/:]*:(?!\d*(?:\/|$)).*@)/s, '$1').replace(/\?[^#]*/, '')
    : source.replace(/^(?!git@[^@]*$)[^/\\]*@(?=[\w.-]+[:/])/, '');

/** `host/owner/repo` for each way of writing a repository's address. A path stays as it is. */
export function sourceKey(source: string): string {
  if (/^[\w-][\w.-]*\/[\w.-]+$/.test(source)) return `github.com/${source.toLowerCase()}`;
  const key = source
    .replace(/^[\w+.-]+:\/\/(git@)?/, '')
    .replace(/^git@([^:/]+):/, '$1/')
    .replace(/(\.git)?\/?$/, '');
  return /^github\.com\//i.test(key) ? key.toLowerCase() : key;
}

/** `owner/repo` for an address, and the last name for a path. */
export function shortNameOf(source: string): string {
  const isPath = /^(file:|[/\\.~]|[a-z]:[/\\])/i.test(source);
  const [, host, path = source] = /^(?:[\w+.-]+:\/\/([^/]*)|[\w.@-]{2,}:)(.*)$/s.exec(source) ?? [];
  const names = path
    .replace(/\.(git|zip|skill)\/?$/, '')
    .split(/[/\\]/)
    .filter(Boolean);
  return names.slice(isPath ? -1 : -2).join('/') || host || source;
}

export const shortCommit = (commit: string): string => commit.slice(0, 7);

/** `v1.2` for `refs/tags/v1.2`, and the start of a commit. */
export const shortRef = (ref: string): string =>
  /^[0-9a-f]{40,64}$/.test(ref) ? shortCommit(ref) : ref.replace(/^refs\/(heads|tags)\//, '');
