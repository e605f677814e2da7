// Sources of packs for tests: git repositories in a scratch tree, and a git server on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { skill } from './tree.js';

/** The files of a source that has these skills in `skills/`. */
export const packOf = (...names) =>
  Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skill(`About ${name}.`, `name: ${name}`)]));

/** Makes the repository `sources/NAME` in a tree from `makeTree`. In `files`, null removes a file. */
export function makeRepository(tree, name, files) {
  const folder = `sources/${name}`;
  const path = tree.path(folder);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const git = (...args) =>
    execFileSync('git', [...identity, ...args], { cwd: path, env: tree.env, encoding: 'utf8', stdio: 'pipe' }).trim();

  /** Returns the id of the new commit. */
  function commit(changed = {}) {
    for (const [file, content] of Object.entries(changed)) {
      if (content === null) git('rm', '-rq', file);
      else tree.write({ [`${folder}/${file}`]: content });
    }
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message=Change');
    return git('rev-parse', 'HEAD');
  }

  tree.write({ [folder]: { folder: true } });
  git('init', '--quiet', '--initial-branch=main');
  return { path, url: `file://${path}`, git, commit, firstCommit: commit(files) };
}

/**
 * Serves each repository of `makeRepository` at `urlOf(NAME)`, and makes the tree's git take it for GitHub, so that
 * `owner/repo` is the repository of that name. `login` is a `user:password` to ask for. With `tipsOnly` it refuses a
 * commit id, as older servers do. `intercept(request, response)` returns true if it has dealt with a request.
 */
export async function serveRepositories(tree, { login, tipsOnly, intercept } = {}) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    if (intercept?.(request, response)) return;
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();

    const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
    const env = {
      ...tree.env,
      GIT_PROJECT_ROOT: tree.path('sources'),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: tipsOnly ? '' : (request.headers['git-protocol'] ?? ''),
      PATH_INFO: pathname.replace('.git/', '/'),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin).on('error', () => undefined);
    backend.stdout.toArray().then((chunks) => {
      const answer = Buffer.concat(chunks);
      const end = answer.indexOf('\r\n\r\n');
      const lines = answer.subarray(0, end).toString().split('\r\n');
      const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
      response.writeHead(Number.parseInt(Status, 10), headers).end(answer.subarray(end + 4));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  execFileSync('git', ['config', '--global', `url.${origin}/.insteadOf`, 'https://github.com/'], { env: tree.env });
  return {
    origin,
    requests,
    urlOf: (name) => `${origin}/${name}.git`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
