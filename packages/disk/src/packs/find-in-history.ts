// Finds the version that was installed in a source's history, by the hash in its lock entry.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import {
  type FileContents,
  faultOfPath,
  filesOfSkill,
  fileUrlOf,
  formWithHash,
  gitSource,
  hashedFilesOf,
  isCommitId,
  type Progress,
  Refusal,
  readContents,
  type Source,
} from '@skillscope/core';
import { FileCache, openUncached } from '../files/file-cache.ts';
import type { Workspace } from '../workspace.ts';
import { removeFetch, startFetch } from './cache.ts';
import { withDownload } from './fetch-git.ts';
import { MAX_SILENCE_MS } from './fetch-source.ts';
import { type Git, runGit } from './git-command.ts';
import { unpackCommit } from './git-unpack.ts';
import { UnpackedTree } from './unpacked-tree.ts';

export interface LostVersion {
  hash: string;
  skillPath: string;
  /** The `skills` CLI records none. */
  commit: string | undefined;
}

interface Options {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  project: string | null;
}

const MAX_COMMITS = 500;
/** For each skill. A content hash can be checked only by unpacking a version. */
const MAX_VERSIONS = 50;

/** Tries the recorded commits, then the newest history. `keep` gets each version that is found. */
export async function findInHistory(
  { machine, dataDir }: Pick<Workspace, 'machine' | 'dataDir'>,
  source: Source,
  versions: LostVersion[],
  keep: (hash: string, files: FileContents) => void,
  { signal = new AbortController().signal, onProgress = () => undefined, project }: Options,
): Promise<void> {
  if (source.kind !== 'git' && openUncached(`${source.path}/.git`).type === 'missing') return;
  const remote = gitSource(source.kind === 'git' ? source : { url: fileUrlOf(source.path) });
  const lost = new Set(versions.filter(({ skillPath }) => !faultOfPath(skillPath)));
  const { folder } = startFetch(dataDir);
  const request = { source: remote, privateUrl: undefined, maxSilenceMs: MAX_SILENCE_MS, machine, project, signal };

  const search = (commit: string | undefined, depth: number): Promise<void> =>
    withDownload({ ...request, commit, depth, onProgress, folder: `${folder}/git` }, async (git, tip) => {
      onProgress({ step: `Looking for the installed version in ${remote.lockName}`, fraction: null });
      const commits = (await runGit(git, ['rev-list', `--max-count=${depth}`, tip.commit])).trim().split('\n');
      for (const version of lost) {
        const files = await findVersion(git, commits, version, `${folder}/files`);
        if (!files) continue;
        keep(version.hash, files);
        lost.delete(version);
      }
    });

  try {
    for (const commit of new Set(versions.map((version) => version.commit)))
      if (commit && isCommitId(commit) && lost.size > 0)
        await search(commit, 1).catch((error) => {
          // The history may have been rewritten, and still hold the same files.
          if (!(error instanceof Refusal)) throw error;
        });
    if (lost.size > 0) await search(undefined, MAX_COMMITS);
  } finally {
    removeFetch(folder);
  }
}

async function findVersion(
  git: Git,
  commits: string[],
  { hash, skillPath }: LostVersion,
  scratch: string,
): Promise<FileContents | undefined> {
  const path = skillPath.replace(/\/?SKILL\.md$/, '');
  const input = commits.map((commit) => `${commit}:${path}\n`).join('');
  const listed = await runGit(git, ['cat-file', '--batch-check'], { input });
  const ids = [...new Set(listed.match(/^[\da-f]+(?= tree )/gm))];
  const candidates = ids.includes(hash) ? [hash] : hash.length === 40 ? [] : ids.slice(0, MAX_VERSIONS);
  for (const id of candidates) {
    fs.rmSync(scratch, { recursive: true, force: true });
    const tree = new UnpackedTree(scratch);
    await unpackCommit(git, id, tree);
    tree.makeLinks();
    const folder = new FileCache().open(scratch);
    if (id === hash || formWithHash(createHash, hashedFilesOf(folder), hash))
      return readContents(filesOfSkill(folder).files);
  }
  return undefined;
}
