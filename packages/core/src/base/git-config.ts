import ignore from 'ignore';
import { parse } from 'ini';
import type { Format, Open } from './entry.ts';
import { expandHome, isAbsolute, joinPath, parentOf } from './paths.ts';
import type { Repository } from './repository.ts';
import { decode } from './text.ts';

export interface GitUser {
  home: string;
  env: Record<string, string | undefined>;
  /** On Linux this lies beside git's system-wide configuration, in `/etc`. */
  managedDir: string;
}

/** The part of git's configuration that decides what it ignores. */
export interface IgnoreConfig {
  excludesFile: string;
  ignoresCase: boolean;
}

interface Assignment {
  /** Such as `core.ignorecase`, without the subsection. */
  key: string;
  subsection: string;
  value: string;
}

/** Only these are kept, since a configuration file can hold tokens. */
const KEPT_KEYS = /^(core\.(excludesfile|ignorecase)|include(if)?\.path|remote\.url)$/;
const MAX_INCLUDED_FILES = 100;

const CONFIG_FILE: Format<Assignment[]> = {
  maxBytes: 1_048_576,
  // The library gets one line at a time, because git's sections repeat and their order decides which value wins.
  parse(bytes) {
    let [section, subsection] = ['', ''];
    return decode(bytes)
      .split(/\r?\n/)
      .flatMap((line) => {
        const header = /^\s*\[([\w.-]+)(?:\s+"([^"]*)")?\]/.exec(line);
        if (header) [, section = '', subsection = ''] = header;
        if (!/^(core|include|remote)/i.test(section)) return [];
        return Object.entries(parse(line.slice(header?.[0].length).trim()))
          .map(([name, value]) => ({ key: `${section}.${name}`.toLowerCase(), subsection, value: unquoted(value) }))
          .filter(({ key }) => KEPT_KEYS.test(key));
      });
  },
};

/** The library keeps the quotes of a value that a comment follows. */
const unquoted = (value: unknown): string => String(value).replace(/^"(.*)"$/, '$1');

export function readIgnoreConfig(open: Open, { home, env, managedDir }: GitUser, repository: Repository): IgnoreConfig {
  const pathFrom = (folder: string, written: string): string => {
    const path = expandHome(written.replaceAll('\\', '/'), home);
    return isAbsolute(path) ? path : joinPath(folder, path);
  };
  let included = 0;
  function assignmentsIn(file: string): Assignment[] {
    return (open(file).read(CONFIG_FILE).value ?? []).flatMap((assignment) => {
      const { key, subsection, value } = assignment;
      if (key === 'remote.url') return [];
      if (key.startsWith('core.')) return subsection ? [] : assignment;
      const applies = key === 'include.path' || isConditionMet(subsection, file, home, repository);
      return applies && ++included <= MAX_INCLUDED_FILES ? assignmentsIn(pathFrom(parentOf(file), value)) : [];
    });
  }

  const configHome = `${env.XDG_CONFIG_HOME || joinPath(home, '.config')}/git`;
  const files = [
    env.GIT_CONFIG_NOSYSTEM ? undefined : (env.GIT_CONFIG_SYSTEM ?? joinPath(parentOf(managedDir), 'gitconfig')),
    ...(env.GIT_CONFIG_GLOBAL === undefined ? [`${configHome}/config`, '~/.gitconfig'] : [env.GIT_CONFIG_GLOBAL]),
    repository.configFile,
  ];
  const assignments = files.flatMap((file) => (file ? assignmentsIn(pathFrom(repository.root, file)) : []));
  const last = (wanted: string): string | undefined => assignments.findLast(({ key }) => key === wanted)?.value;
  return {
    excludesFile: pathFrom(repository.root, last('core.excludesfile') ?? `${configHome}/ignore`),
    ignoresCase: /^(true|yes|on|[1-9]\d*)$/i.test(last('core.ignorecase') ?? ''),
  };
}

/** `origin`, else the first remote. Its URL may hold a credential. */
export function remoteOf(open: Open, { configFile }: Repository): { name: string; url: string } | undefined {
  const remotes = (open(configFile).read(CONFIG_FILE).value ?? []).filter(({ key }) => key === 'remote.url');
  const remote = remotes.find(({ subsection }) => subsection === 'origin') ?? remotes[0];
  return remote && { name: remote.subsection, url: remote.value };
}

/** Of the conditions of `includeIf`, only those on the repository's place are known. */
function isConditionMet(condition: string, file: string, home: string, { gitDir }: Repository): boolean {
  const [, ignoresCase, written] = /^gitdir(\/i)?:(.{1,4096})$/.exec(condition) ?? [];
  if (!written) return false;
  const pattern = expandHome(written, home).replace(/^\.\//, () => `${parentOf(file)}/`);
  const rule = isAbsolute(pattern) ? `/${pattern.replace(/^\//, '')}` : `**/${pattern}`;
  const whole = written.endsWith('/') ? rule.replace(/\/?$/, '/**') : rule;
  return ignore({ ignorecase: Boolean(ignoresCase), allowRelativePaths: true })
    .add(whole)
    .ignores(gitDir.replace(/^\/+/, ''));
}
