// The only code that touches the network.
import {
  cannotRead,
  type Fetched,
  fileUrlOf,
  findRepository,
  type GitSource,
  gitSource,
  headOf,
  isCommitId,
  type Progress,
  parseSource,
  Refusal,
  type Source,
} from '@skillscope/core';
import { openUncached } from '../files/file-cache.ts';
import { absolutePath, causeOf, errorCode } from '../files/system-paths.ts';
import type { Workspace } from '../workspace.ts';
import { finishFetch, pruneFetches, removeFetch, startFetch } from './cache.ts';
import { UnpackedTree } from './unpacked-tree.ts';

interface FetchOptions {
  /** Cancels the fetch, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Fetches this commit instead of the newest one. */
  commit?: string | undefined;
  /** Where a relative path starts. */
  cwd?: string | undefined;
  /** No `git` is taken from this folder. */
  project?: string | null | undefined;
  maxSilenceMs?: number;
}

export const MAX_SILENCE_MS = 20_000;

/** Makes the files of a source readable on this disk. It writes only to the cache, and takes no lock. */
export async function fetchSource(
  { machine, dataDir }: Pick<Workspace, 'machine' | 'dataDir'>,
  given: string | Source,
  options: FetchOptions = {},
): Promise<Fetched> {
  const { signal = new AbortController().signal, onProgress = () => undefined, commit, project } = options;
  const places = { cwd: options.cwd ?? absolutePath('.'), home: machine.home };
  const source = typeof given === 'string' ? parseSource(openUncached, given, places) : given;
  if (commit !== undefined && !isCommitId(commit)) throw new Refusal('The recorded commit is not the id of a commit.');
  signal.throwIfAborted();

  async function fill(id: string, folder: string): Promise<{ fetched: Fetched; bytes: number }> {
    const head = source.kind === 'folder' ? checkedOutIn(source.path) : null;
    if (source.kind === 'folder' && (!commit || !head))
      return {
        fetched: { id, source, root: readableFolder(source.path), commit: head, leftOut: [] },
        bytes: 0,
      };

    const root = `${folder}/files`;
    const tree = new UnpackedTree(root);
    const fetched: Fetched = { id, source, root, commit: null, leftOut: tree.leftOut, treeIds: tree.treeIds };
    if (source.kind === 'zip') {
      onProgress({ step: 'Unpacking', fraction: null });
      await (await import('./zip.ts')).unpackZip(source.path, tree, signal);
    } else {
      const remote = gitSource(source.kind === 'git' ? source : { url: fileUrlOf(source.path) });
      onProgress({ step: `Fetching ${remote.lockName}`, fraction: null });
      const { fetchGit } = await import('./fetch-git.ts');
      const privateUrl = typeof given === 'string' ? privateUrlOf(given, remote) : undefined;
      const request = {
        source: remote,
        commit,
        privateUrl,
        maxSilenceMs: options.maxSilenceMs ?? MAX_SILENCE_MS,
        onProgress,
      };
      const result = await fetchGit({ ...request, machine, project, folder: `${folder}/git`, signal }, tree);
      fetched.commit = result.commit;
      if (source.kind === 'git') fetched.source = result.source;
    }
    tree.makeLinks();
    return { fetched, bytes: tree.bytes };
  }

  let started: ReturnType<typeof startFetch> | undefined;
  try {
    started = startFetch(dataDir);
    pruneFetches(dataDir);
    const { fetched, bytes } = await fill(started.id, started.folder);
    signal.throwIfAborted();
    finishFetch(started.folder, fetched, bytes);
    return fetched;
  } catch (error) {
    if (started) removeFetch(started.folder);
    if (signal.aborted || error instanceof Refusal || !errorCode(error)) throw error;
    throw new Refusal(`Cannot fetch into ${dataDir}: ${causeOf(error)}.`);
  }
}

/** Puts back the user info and the query that were typed, which a `Source` never holds. */
function privateUrlOf(typed: string, { url }: GitSource): string | undefined {
  const [, userInfo = '', query = ''] =
    /^\s*["']?(?:git\+)?https?:\/\/([^/]*@)?[^?#]*(\?[^#\s"']*)?/i.exec(typed) ?? [];
  // On these hosts a query belongs to the web page.
  const token = /^https:\/\/git(hub|lab)\.com\/|\/_git\//.test(url) ? '' : query;
  return userInfo || token ? url.replace('://', () => `://${userInfo}`) + token : undefined;
}

function readableFolder(path: string): string {
  const folder = openUncached(path);
  const { fault } = folder.list();
  if (fault) throw new Refusal(cannotRead(folder.real, fault));
  return folder.real;
}

function checkedOutIn(folder: string): string | null {
  const repository = findRepository(openUncached, folder);
  return (repository?.root === folder && headOf(openUncached, repository).commit) || null;
}
