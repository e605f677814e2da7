import fs from 'node:fs';
import { type GitSource, type Machine, Refusal, textWithoutCredentials, visibleLine } from '@skillscope/core';
import { absolutePath } from '../files/system-paths.ts';
import { findProgram } from '../trials/find-claude.ts';
import { type Git, GitFailure } from './git-command.ts';
import { type Download, download } from './git-download.ts';
import { unpackCommit } from './git-unpack.ts';
import type { UnpackedTree } from './unpacked-tree.ts';

interface GitFetch extends Download {
  machine: Machine;
  project: string | null | undefined;
  /** A path for the repository, which is removed afterwards. */
  folder: string;
  signal: AbortSignal;
}

const NEEDS_ACCESS =
  /could not read (Username|Password)|Authentication failed|Permission denied \(|Host key verification/;

export const fetchGit = (request: GitFetch, tree: UnpackedTree): Promise<{ source: GitSource; commit: string }> =>
  withDownload(request, async (git, fetched) => {
    request.onProgress({ step: 'Unpacking', fraction: null });
    await unpackCommit(git, fetched.commit, tree);
    return fetched;
  });

/** Downloads into a repository that lasts while `use` runs. */
export async function withDownload<T>(
  request: GitFetch,
  use: (git: Git, fetched: { source: GitSource; commit: string }) => Promise<T>,
): Promise<T> {
  const { machine, folder, signal } = request;
  if (machine.isDemo)
    throw new Refusal(
      'Fetching this source needs git, and the demo runs no other program. Try the folder ~/packs/dev-skills, or start without --demo.',
    );
  const program = await findProgram('git', { ...machine, project: request.project ?? absolutePath('.') });
  if (!program) throw new Refusal('Fetching this source needs git, which is not on the PATH.');
  const git = { ...program, folder, signal };
  try {
    const result = await use(git, await download(git, request));
    fs.rmSync(folder, { recursive: true, maxRetries: 3 });
    return result;
  } catch (error) {
    throw error instanceof GitFailure ? explain(error, request) : error;
  }
}

function explain({ message }: GitFailure, { source, privateUrl }: Download): Refusal {
  // A server can repeat a credential outside any URL.
  const secrets = privateUrl?.split(/[/:@?&=]/).filter((part) => part.length > 3 && !source.url.includes(part)) ?? [];
  const lines = secrets
    .reduce((text, secret) => text.replaceAll(secret, '***'), textWithoutCredentials(message))
    .split(/[\r\n]+/)
    .filter(
      (line) =>
        /\S/.test(line) && !/^(hint:|warning:|From |Please make sure|and the repo)|objects:|deltas:/i.test(line),
    )
    .map((line) =>
      line
        .replace(/^(fatal|error): /, '')
        .trim()
        .slice(0, 300),
    );
  const said = visibleLine(lines.slice(0, 3).join('; ')).replace(/\.?$/, '.');
  const advice = NEEDS_ACCESS.test(message)
    ? ` Check the name. If it is private, make \`git ls-remote\` work on it without a question, with a credential helper or an ssh agent.`
    : '';
  return new Refusal(`Cannot fetch ${source.lockName}: ${lines.length > 0 ? said : 'git failed.'}${advice}`);
}
