// Runs `claude plugin … --json` once, with the user's own `claude`.
import { argumentsOf, type ClaudeCall, maskSecrets, parseJson, recordOf, truncate } from '@skillscope/core';
import { causeOf } from '../files/system-paths.ts';
import { startProcessTree } from '../trials/process-tree.ts';

/** Claude Code gives each clone two minutes, and one call can make several. */
const TIME_LIMIT_MS = 300_000;
/** The result is the last line, so only the end of the output is kept. */
const KEPT_OUTPUT = 2 ** 20;

export interface Claude {
  file: string;
  env: Record<string, string | undefined>;
  cwd: string;
}

/** Resolves to why the call failed, as a sentence, or to undefined if it succeeded. */
export async function callClaudePlugin(
  { file, env, cwd }: Claude,
  call: ClaudeCall,
  signal: AbortSignal | undefined,
  timeLimit = TIME_LIMIT_MS,
): Promise<string | undefined> {
  if (signal?.aborted) return 'It was cancelled.';
  // With this, an install does not refresh the marketplace first, and so takes the copy that was previewed.
  const quiet = call.command === 'install' && { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const options = { cwd: call.directory ?? cwd, env: { ...env, ...quiet } };
  const { child, stop } = await startProcessTree(file, argumentsOf(call), options);

  return new Promise((resolve) => {
    const timer = setTimeout(
      () => finish(`It did not finish in ${timeLimit / 1000} seconds, and was stopped.`),
      timeLimit,
    );
    const cancel = (): void => finish('It was cancelled.');
    function finish(failure: string | undefined): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      stop();
      child.stdout.destroy();
      resolve(failure);
    }

    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
    });
    child.on('error', (error) => finish(`${file} could not be started in ${options.cwd}: ${causeOf(error)}.`));
    child.on('close', (code) => finish(failureIn(output, code)));
    // Nothing can wait for an answer on a closed input.
    child.stdin.on('error', () => {}).end();
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) cancel();
  });
}

function failureIn(output: string, exitCode: number | null): string | undefined {
  const line = output.split('\n').findLast((text) => text.startsWith('{'));
  const { outcome, message, failureCode } = recordOf(parseJson(line ?? '').value);
  if (outcome === 'ok' || failureCode === 'already_in_goal_state') return undefined;
  if (typeof message === 'string')
    return `Claude Code says: ${truncate(maskSecrets(message.trim()), 2000).replace(/[^.…]$/, '$&.')}`;
  const end = exitCode === null ? 'was killed' : `ended with code ${exitCode}`;
  return `It ${end} and gave no result. Run that command yourself to see why; an old Claude Code has no --json.`;
}
