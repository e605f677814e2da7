// Runs inside isolate.js's private namespaces: asks one agent one question, and prints the answer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { json, text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';

if (Object.keys(os.networkInterfaces()).some((name) => name !== 'lo')) throw new Error('Agents must have no network.');

const { modules, id, question, root, cwd, env } = await json(process.stdin);
const agent = { codex, gemini, copilot, opencode }[id];

// The stand-in model keeps the first request and never answers it.
const server = http.createServer();
const request = once(server, 'request').then(([incoming]) => json(incoming));
await once(server.listen(0, '127.0.0.1'), 'listening');

let starts = 0;
/** Starts the agent. Its output goes to a file, since some agents exit before a pipe has drained. */
function start(args, { variables, input } = {}) {
  const file = path.join(env.TMPDIR, `stdout-${starts++}`);
  const child = spawn(path.join(modules, agent.binary), args, {
    cwd,
    env: { ...env, ...agent.variables, ...variables },
    stdio: [input ? 'pipe' : 'ignore', fs.openSync(file, 'w'), 'pipe'],
  });
  child.stdin?.on('error', () => {}).write(input);
  const stdout = () => fs.readFileSync(file, 'utf8');
  const ended = Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr]) => ({
    stdout: stdout(),
    stderr,
  }));
  /** The first match of the pattern in its output. */
  async function printed(pattern) {
    while (!pattern.test(stdout())) {
      if (child.exitCode !== null || child.signalCode) throw new Error((await ended).stderr);
      await setTimeout(20);
    }
    return stdout().match(pattern);
  }
  return { ended, printed };
}

const session = {
  root,
  start,
  request,
  url: `http://127.0.0.1:${server.address().port}`,
  isInTree: (file) => file.startsWith(`${root}/`),
};

const QUESTIONS = {
  /** The loaded and enabled skills, each as { name, file, description }. Bundled ones lie outside the tree. */
  async observe() {
    try {
      return (await agent.observe(session)).filter(({ file }) => session.isInTree(file));
    } catch (error) {
      // An agent that refuses its settings does not start, and so loads nothing.
      if (agent.badSettings?.test(error.message)) return [];
      throw error;
    }
  },
  async timeList() {
    const before = performance.now();
    const { length } = await agent.list(session);
    return { count: length, ms: performance.now() - before };
  },
};

process.stdout.write(JSON.stringify(await QUESTIONS[question]()), () => process.exit(0));
