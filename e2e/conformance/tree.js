// Lays a case out on disk: ROOT/home is the user's home, ROOT/etc/claude-code the managed directory.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const DAY_MS = 86_400_000;

export const startDirectory = (testCase, root) => path.join(root, testCase.cwd ?? 'home/repo');

export const environment = (testCase, root) => ({
  PATH: process.env.PATH,
  HOME: path.join(root, 'home'),
  ...Object.fromEntries(
    Object.entries(testCase.env ?? {}).map(([key, value]) => [key, value.replaceAll('$ROOT', root)]),
  ),
});

function writeTree(testCase) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'case-')));
  const git = (directory, ...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: path.join(root, directory),
      env: environment({}, root),
      stdio: 'ignore',
    });
  const repositories = testCase.git ?? ['home/repo'];
  for (const directory of ['home', 'etc/claude-code', ...repositories, ...(testCase.addDirs ?? [])])
    fs.mkdirSync(path.join(root, directory), { recursive: true });
  for (const repository of repositories) git(repository, 'init', '--template=');
  for (const [worktree, repository] of Object.entries(testCase.worktrees ?? {})) {
    git(repository, 'commit', '--allow-empty', '-m', 'start');
    git(repository, 'worktree', 'add', path.join(root, worktree));
  }
  fs.mkdirSync(startDirectory(testCase, root), { recursive: true });

  const touched = Object.fromEntries((testCase.touch ?? []).map((file) => [file, 'text\n']));
  for (const [name, content] of Object.entries({ ...touched, ...testCase.files })) {
    const file = path.join(root, name);
    const fill = (text) =>
      text
        .replaceAll('$ROOT', root)
        .replaceAll('$FILE', `[[${name}]]`)
        .replace(/"\$DAYS_AGO\(([\d.]+)\)"/g, (_, days) => String(Math.round(Date.now() - days * DAY_MS)))
        .replace(/\$PAD\((\d+)\)/g, (_, length) => 'x'.repeat(length));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'string') fs.writeFileSync(file, fill(content));
    else if ('json' in content) fs.writeFileSync(file, `${fill(JSON.stringify(content.json, null, 2))}\n`);
    else if ('folder' in content) fs.mkdirSync(file);
    else if ('base64' in content) fs.writeFileSync(file, Buffer.from(content.base64, 'base64'));
    else fs.symlinkSync(fill(content.symlink), file);
  }
  return root;
}

export function withTree(testCase, use) {
  const root = writeTree(testCase);
  try {
    return use(root);
  } finally {
    fs.rmSync(root, { recursive: true });
  }
}
