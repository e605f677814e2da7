import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BIN } from './tree.js';

/** The address in a line of the command's output, if there is one, and a way to call its API. */
export function dashboardIn(line) {
  const [url, origin, port, token] = /(http:\/\/127\.0\.0\.1:(\d+))\/#token=(\S+)/.exec(line) ?? [];
  const api = (route, body, signal) =>
    fetch(`${origin}/api/${route}`, {
      signal,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
  /** The last event of a job: `{ result }` or `{ error }`. */
  const job = async (route, body) =>
    JSON.parse((await (await api(route, body)).text()).trim().split('\n').at(-1).replace('data: ', ''));
  return url && { url, origin, port, token, api, job };
}

/** Starts the built command on a free port, and resolves once it has printed its address. */
export async function serve(env, flags, { opensBrowser = false, bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...(opensBrowser ? [] : ['--no-open']), '--port', '0', ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const failed = exited.then(([code]) => [`skillscope exited with ${code}`]);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const dashboard = dashboardIn(line);
  if (!dashboard) throw new Error(line);

  const stop = async () => {
    child.kill();
    await exited;
  };
  return { ...dashboard, pid: child.pid, stop };
}
