import type { Open } from './entry.ts';
import { parentOf } from './paths.ts';
import type { Repository } from './repository.ts';
import { TEXT_FILE } from './text.ts';

const COMMIT = /^[0-9a-f]{40,64}$/;

const sharedText = (open: Open, { configFile }: Repository, path: string): string =>
  path.includes('..') ? '' : (open(`${parentOf(configFile)}/${path}`).read(TEXT_FILE).value ?? '');

function commitOf(open: Open, repository: Repository, ref: string): string | undefined {
  const packed = (): string | undefined =>
    sharedText(open, repository, 'packed-refs')
      .split(/\r?\n/)
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(' ')[0];
  return COMMIT.exec(sharedText(open, repository, ref).trim() || (packed() ?? ''))?.[0];
}

/** What is checked out. There is no branch if HEAD is detached. */
export function headOf(open: Open, repository: Repository): { branch: string | undefined; commit: string | undefined } {
  const head = open(`${repository.gitDir}/HEAD`).read(TEXT_FILE).value?.trim() ?? '';
  const branch = /^ref: refs\/heads\/(.+)$/.exec(head)?.[1];
  return { branch, commit: branch ? commitOf(open, repository, `refs/heads/${branch}`) : COMMIT.exec(head)?.[0] };
}

/** The commit that a fetch has brought, if the remote's branch was once where the checkout still is. */
export function fetchedAhead(open: Open, repository: Repository, remote: string): string | undefined {
  const { branch, commit } = headOf(open, repository);
  if (!branch || !commit) return undefined;
  const ref = `refs/remotes/${remote}/${branch}`;
  const fetched = commitOf(open, repository, ref);
  return fetched !== commit && sharedText(open, repository, `logs/${ref}`).includes(commit) ? fetched : undefined;
}
