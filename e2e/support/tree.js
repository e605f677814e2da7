import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../dist/skillscope.js', import.meta.url));

export const skill = (description, fields = '', body = 'The body.') =>
  `---\ndescription: ${description}\n${fields && `${fields}\n`}---\n${body}\n`;

/**
 * A scratch machine: `home`, the git repository `home/repo`, and `managed`.
 * `files` maps a path from the root to text, a Buffer, `{ json }`, `{ folder }` or `{ symlink }`; `$ROOT` stands for the root.
 */
export function makeTree(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillscope-test-')));
  const at = (relative) => path.join(root, relative);
  const fill = (text) => text.replaceAll('$ROOT', root);

  function write(more) {
    for (const [name, content] of Object.entries(more)) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      if (Buffer.isBuffer(content)) fs.writeFileSync(at(name), content);
      else if (typeof content === 'string') fs.writeFileSync(at(name), fill(content));
      else if ('folder' in content) fs.mkdirSync(at(name), { recursive: true });
      else if ('symlink' in content) fs.symlinkSync(fill(content.symlink), at(name));
      else fs.writeFileSync(at(name), `${fill(JSON.stringify(content.json, null, 2))}\n`);
    }
  }

  const [home, project] = [at('home'), at('home/repo')];
  // The compile cache would be written into dist/, which is outside the scratch tree.
  const env = { PATH: process.env.PATH, HOME: home, NODE_DISABLE_COMPILE_CACHE: '1' };
  fs.mkdirSync(project, { recursive: true });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: project, env });
  write(files);
  return {
    root,
    home,
    project,
    env,
    flags: ['--project', project, '--managed-dir', at('managed')],
    path: at,
    write,
    read: (relative) => fs.readFileSync(at(relative), 'utf8'),
    remove: () => fs.rmSync(root, { recursive: true, force: true }),
  };
}
