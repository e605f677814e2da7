import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BIN } from './tree.js';

/** Starts the built command on a free port, and resolves once it has printed its address. */
export async function serve(env, flags, { opensBrowser = false } = {}) {
  const child = spawn(process.execPath, [BIN, ...(opensBrowser ? [] : ['--no-open']), '--port', '0', ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const failed = exited.then(([code]) => [`skillscope exited with ${code}`]);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const [url, origin, token] = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(line) ?? [];
  if (!url) throw new Error(line);

  const api = (route, body) =>
    fetch(`${origin}/api/${route}`, {
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url, origin, token, port: new URL(origin).port, pid: child.pid, api, stop };
}
