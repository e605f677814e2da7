// Starts a program that does not outlive Skillscope, and neither do its children.
import { type ChildProcess, type ChildProcessByStdio, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { Refusal } from '@skillscope/core';
import { IS_WINDOWS } from '../files/system-paths.ts';

interface ProcessTree {
  child: ChildProcessByStdio<Writable, Readable, Readable | null>;
  stop(): void;
}

export async function startProcessTree(
  file: string,
  args: string[],
  { pipesErrors, ...options }: Pick<SpawnOptions, 'cwd' | 'env'> & { pipesErrors?: boolean },
): Promise<ProcessTree> {
  // A batch file may expand its arguments a second time, which no escaping prevents.
  const unsafe = /\.(cmd|bat)$/i.test(file) && args.find((argument) => /[%\r\n]/.test(argument));
  if (unsafe) throw new Refusal(`${file} cannot be given a % or a line break, as in ${unsafe}.`);
  // A .cmd file runs only through cmd.exe, and cross-spawn keeps that from interpreting the arguments.
  const { default: crossSpawn } = await import('cross-spawn');
  const child = crossSpawn(file, args, {
    ...options,
    stdio: ['pipe', 'pipe', pipesErrors ? 'pipe' : 'ignore'],
    // This makes it the leader of a process group, which one signal ends.
    detached: !IS_WINDOWS,
    windowsHide: true,
  }) as ProcessTree['child'];
  const { pid } = child;
  if (pid === undefined) return { child, stop: () => undefined };

  const watchdog = IS_WINDOWS ? undefined : startWatchdog(pid);
  let isStopped = false;
  function stop(): void {
    // Once the process has ended, its id may be given to another.
    if (isStopped) return;
    isStopped = true;
    process.off('exit', stop);
    if (!IS_WINDOWS) killGroup(pid as number);
    else if (child.exitCode === null) killWindowsTree(pid as number);
    child.kill('SIGKILL');
    watchdog?.kill('SIGKILL');
  }
  process.on('exit', stop);
  child.on('exit', stop);
  return { child, stop };
}

/** Skillscope can do nothing after SIGKILL, but its pipes close. This shell waits for that, then ends the group. */
function startWatchdog(group: number): ChildProcess {
  const script = `read -r _; kill -s KILL -- -${group}`;
  return spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true, env: {} }).on(
    'error',
    () => undefined,
  );
}

function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // Every process of the group has ended already.
  }
}

function killWindowsTree(pid: number): void {
  const taskkill = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\taskkill.exe`;
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
}
