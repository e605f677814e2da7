// Runs the user's own git, with their credentials and proxies, but without prompts, hooks or other transports.
import os from 'node:os';
import type { Readable } from 'node:stream';
import { Refusal } from '@skillscope/core';
import { startProcessTree } from '../trials/process-tree.ts';

type Environment = Record<string, string | undefined>;

export interface Git {
  file: string;
  env: Environment;
  /** The repository that is fetched into. It need not exist yet. */
  folder: string;
  signal: AbortSignal;
}

interface GitRun {
  settings?: string[];
  input?: string;
  /** Takes the output as it comes, which is then not returned. */
  readOutput?(output: Readable): Promise<void>;
  onMessage?(text: string): void;
}

/** Its message is git's own, and may hold a credential. */
export class GitFailure extends Error {}

const MAX_OUTPUT = 32 * 1_048_576;

/** The variables that say how to reach a server. The others name a repository, a trace file or a template. */
const KEPT_VARIABLE = /^GIT_(SSH|SSL_|PROXY_SSL_|HTTP_|EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_))/i;
const TRANSPORTS = ['https', 'http', 'ssh', 'file'];

const SETTINGS = [
  `core.hooksPath=${os.devNull}`,
  'core.fsmonitor=false',
  'credential.interactive=false',
  'fetch.recurseSubmodules=false',
  'fetch.unpackLimit=1',
  'fetch.writeCommitGraph=false',
  'fetch.uriProtocols=',
  'transfer.bundleURI=false',
  'gc.auto=0',
  'maintenance.auto=false',
];

function environmentOf({ env, folder }: Git): Environment {
  const allowed = env.GIT_ALLOW_PROTOCOL?.split(':') ?? TRANSPORTS;
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLE.test(name))),
    GIT_DIR: folder,
    GIT_ALLOW_PROTOCOL: TRANSPORTS.filter((transport) => allowed.includes(transport)).join(':'),
    GIT_NO_LAZY_FETCH: '1',
    GIT_TERMINAL_PROMPT: '0',
    // An empty value also turns off core.askPass. ssh cannot ask either, since the process has no terminal.
    GIT_ASKPASS: '',
    SSH_ASKPASS: undefined,
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
    LC_ALL: 'C',
  };
}

export async function runGit(git: Git, args: string[], run: GitRun = {}): Promise<string> {
  const settings = [...SETTINGS, ...(run.settings ?? [])].flatMap((setting) => ['-c', setting]);
  git.signal.throwIfAborted();
  const { child, stop } = await startProcessTree(git.file, [...settings, ...args], {
    cwd: git.folder,
    env: environmentOf(git),
    pipesErrors: true,
  });
  let messages = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    messages = (messages + text).slice(-8000);
    run.onMessage?.(text);
  });
  child.stdin.on('error', () => undefined).end(run.input);

  let onAbort = (): void => undefined;
  const ended = new Promise<number | null>((resolve, reject) => {
    onAbort = () => reject(git.signal.reason);
    child.on('error', reject).on('close', resolve);
  });
  git.signal.addEventListener('abort', onAbort);
  if (git.signal.aborted) onAbort();
  try {
    const [status, output] = await Promise.all([ended, (run.readOutput ?? readText)(child.stdout)]);
    if (status !== 0) throw new GitFailure(messages);
    return output ?? '';
  } finally {
    git.signal.removeEventListener('abort', onAbort);
    stop();
    child.stdout.destroy();
    child.stderr?.destroy();
  }
}

async function readText(output: Readable): Promise<string> {
  let text = '';
  for await (const chunk of output.setEncoding('utf8')) {
    text += chunk;
    if (text.length > MAX_OUTPUT) throw new Refusal('The source has too many branches and tags to list.');
  }
  return text;
}
