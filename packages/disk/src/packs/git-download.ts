// Brings one commit of a source into an empty repository.
import fs from 'node:fs';
import {
  type GitSource,
  gitSource,
  isCommitId,
  type Progress,
  Refusal,
  SOURCE_LIMITS,
  tooManyBytes,
} from '@skillscope/core';
import { type Git, GitFailure, runGit } from './git-command.ts';

export interface Download {
  source: GitSource;
  commit: string | undefined;
  /** How many commits of history to bring. By default only the wanted one comes. */
  depth?: number;
  /** The source's URL with the credential that the user typed in it. */
  privateUrl: string | undefined;
  maxSilenceMs: number;
  onProgress(progress: Progress): void;
}

const MAX_MINUTES = 10;
const REMOTE = 'skillscope-source';
const WANTED = 'refs/wanted';

/** The source comes back with the ref and folder that a tree URL turned out to mean. */
export async function download(git: Git, request: Download): Promise<{ source: GitSource; commit: string }> {
  const { source } = request;
  const wanted = request.commit ?? source.ref ?? 'HEAD';
  const fetch = (...args: string[]): Promise<string> =>
    askServer(git, request, ['fetch', '--progress', '--no-tags', '--update-shallow', ...args]);
  const commitOf = async (name: string): Promise<string> =>
    (await runGit(git, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`])).trim();
  const depth = `--depth=${request.depth ?? 1}`;
  const fetchTip = async (): Promise<string> => {
    const refspec = `${wanted}:${WANTED}`;
    await fetch(depth, '--', REMOTE, refspec).catch(async (error) => {
      if (says(error, /dumb http/)) return fetch('--', REMOTE, refspec);
      if (!says(error, /mismatched algorithms/)) throw error;
      await create(git, '--object-format=sha256');
      return fetch(depth, '--', REMOTE, refspec);
    });
    return commitOf(WANTED);
  };

  await create(git, ...(/^[\da-f]{64}$/.test(wanted) ? ['--object-format=sha256'] : []));
  try {
    return { source, commit: await fetchTip() };
  } catch (error) {
    const isUnknownName = says(error, /couldn't find remote ref/);
    if (
      !isUnknownName &&
      !(isCommitId(wanted) && says(error, /unadvertised|not our ref|remote error|necessary objects/))
    )
      throw error;
  }

  if (/^[\da-f]{7,64}$/i.test(wanted)) {
    // Many servers hand out only the tips of branches and tags, and none knows a shortened id.
    await fetch('--', REMOTE, 'refs/heads/*:refs/source/heads/*', 'refs/tags/*:refs/source/tags/*');
    const commit = await commitOf(wanted).catch((error) => {
      throw error instanceof GitFailure ? new Refusal(`${source.lockName} has no commit ${wanted}.`) : error;
    });
    return { source, commit };
  }
  if (source.ref && source.subfolder) {
    // A tree URL does not show where a branch name with slashes ends.
    const path = `${source.ref}/${source.subfolder}/`;
    const listed = await askServer(git, request, ['ls-remote', '--heads', '--tags', '--', REMOTE]);
    const ref = listed.match(/(?<=\trefs\/(heads|tags)\/).+/g)?.find((name) => path.startsWith(`${name}/`));
    if (ref && ref !== source.ref)
      return download(git, { ...request, source: gitSource({ ...source, ref, subfolder: path.slice(ref.length) }) });
  }
  throw new Refusal(`${source.lockName} has no ${source.ref ? `branch or tag ${wanted}` : 'default branch'}.`);
}

const says = (error: unknown, pattern: RegExp): boolean => error instanceof GitFailure && pattern.test(error.message);

async function create(git: Git, ...options: string[]): Promise<void> {
  fs.rmSync(git.folder, { recursive: true, force: true });
  fs.mkdirSync(git.folder);
  await runGit(git, ['init', '--quiet', '--bare', '--template=', ...options]);
}

/** Ends git if the server falls silent, takes too long or sends too much. */
async function askServer(git: Git, request: Download, args: string[]): Promise<string> {
  const { source, privateUrl, maxSilenceMs, onProgress } = request;
  const limits = new AbortController();
  const started = performance.now();
  let [lastHeard, received] = [started, 0];
  function checkLimits(): void {
    const [now, size] = [performance.now(), downloadedBytes(git.folder)];
    if (size !== received) [lastHeard, received] = [now, size];
    if (size > SOURCE_LIMITS.bytes) limits.abort(tooManyBytes());
    if (now - lastHeard > maxSilenceMs)
      limits.abort(new Refusal(`${source.lockName} did not answer for ${maxSilenceMs / 1000} seconds.`));
    if (now - started > MAX_MINUTES * 60_000)
      limits.abort(new Refusal(`Fetching ${source.lockName} took more than the limit of ${MAX_MINUTES} minutes.`));
  }
  const timer = setInterval(checkLimits, 100);
  try {
    // As a setting, the URL is never an argument and is not saved. No helper may store a typed credential either.
    const settings = [`remote.${REMOTE}.url=${privateUrl ?? source.url}`];
    if (privateUrl && /\/\/[^/]*:[^/]*@/.test(privateUrl)) settings.push('credential.helper=');
    // FETCH_HEAD would hold the URL's query.
    const options = privateUrl?.includes('?') && args[0] === 'fetch' ? ['--no-write-fetch-head'] : [];
    return await runGit(
      { ...git, signal: AbortSignal.any([git.signal, limits.signal]) },
      args.toSpliced(1, 0, ...options),
      {
        settings,
        onMessage(text) {
          lastHeard = performance.now();
          const percent = text.match(/(?<=Receiving objects: +)\d+/g)?.at(-1);
          if (percent)
            onProgress({ step: `Fetching ${source.lockName}`, fraction: Math.min(1, Number(percent) / 100) });
        },
      },
    );
  } finally {
    clearInterval(timer);
  }
}

/** A server without git's own protocol sends loose objects, so the whole folder is measured. */
function downloadedBytes(repository: string): number {
  try {
    return fs
      .readdirSync(`${repository}/objects`, { recursive: true, encoding: 'utf8' })
      .reduce(
        (sum, name) => sum + (fs.statSync(`${repository}/objects/${name}`, { throwIfNoEntry: false })?.size ?? 0),
        0,
      );
  } catch {
    return 0;
  }
}
