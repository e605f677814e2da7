import { escapeRegExp } from './format.ts';
import { baseName, isAbsolute, resolvePath } from './paths.ts';

/** The folder that the start of a written path, such as `~` or `$CLAUDE_PROJECT_DIR`, stands for. */
type Root = 'home' | 'config' | 'project' | 'plugin' | 'skill';

/** A path in a text, up to the end of the name that was searched for. */
export interface PathMention {
  offset: number;
  text: string;
  root: Root | undefined;
  /** What follows the root, with forward slashes. Without a root, this is the whole path. */
  rest: string;
}

/** The folders that each root can stand for in one file, and those that a relative path can start from. */
export type Bases = Record<Root | 'relative', string[]>;

/** Matches `$NAME`, `${NAME}`, `${NAME:-default}`, `$env:NAME` and `%NAME%`. */
const variable = (name: string): string =>
  String.raw`\$(?:env:)?(?:${name})\b|\$\{(?:${name})(?::?-[^{}\n]{0,80})?\}|%(?:${name})%`;

const maybeQuoted = (source: string): string => String.raw`\\"(?:${source})\\"|"(?:${source})"|${source}`;

const ROOTS: Record<Root, string> = {
  home: `~|${maybeQuoted(variable('HOME|USERPROFILE'))}`,
  config: maybeQuoted(variable('CLAUDE_CONFIG_DIR')),
  project: maybeQuoted(
    String.raw`${variable('CLAUDE_PROJECT_DIR|PWD|(?:REPO|PROJECT|GIT)_(?:ROOT|DIR)|ROOT(?:_DIR)?')}|\$\((?:pwd|git rev-parse --show-toplevel)\)`,
  ),
  plugin: maybeQuoted(variable('CLAUDE_PLUGIN_ROOT')),
  skill: maybeQuoted(variable('CLAUDE_SKILL_DIR')),
};
const ROOT_NAMES = Object.keys(ROOTS) as Root[];
const ANY_ROOT = ROOT_NAMES.map((root) => `(?<${root}>${ROOTS[root]})`).join('|');

const PATH_CHARACTER = String.raw`[\p{L}\p{M}\p{N}_.+/\\-]`;
const PLAIN_NAME = new RegExp(`^${PATH_CHARACTER}*$`, 'u');
const URL = String.raw`(?<url>https?://[^\s)"'<>]+)`;

/** Returns a function that finds, in a text, each path that has the last name of one of `paths`. URLs are left out. */
export function mentionFinder(paths: string[]): (text: string) => PathMention[] {
  const names = new Set(paths.map(baseName));
  const anyName = new RegExp(String.raw`[/\\](?:${[...names].map(escapeRegExp).join('|')})`);
  // A space or a bracket ends a path, except within a name that is known to have one.
  const oddNames = [...new Set(paths.flatMap((path) => path.split('/')))].filter((name) => !PLAIN_NAME.test(name));
  const part = [...oddNames.map(escapeRegExp), PATH_CHARACTER].join('|');
  const anyPath = new RegExp(String.raw`${URL}|(?:(?:${ANY_ROOT})(?=[/\\]))?(?<rest>(?:${part})+)`, 'gu');

  return (text) =>
    (anyName.test(text) ? [...text.matchAll(anyPath)] : []).flatMap(({ 0: whole, index, groups = {} }) => {
      const { rest = '' } = groups;
      const root = ROOT_NAMES.find((name) => groups[name] !== undefined);
      // A full stop after a path ends the sentence.
      return [...rest.matchAll(/[/\\]([^/\\]*[^/\\.])/g)].flatMap(({ 0: step, 1: name = '', index: start }) => {
        if (!names.has(name)) return [];
        const end = start + step.length;
        return {
          offset: index,
          text: whole.slice(0, whole.length - rest.length + end),
          root,
          rest: rest.slice(0, end).replace(/[/\\]+/g, '/'),
        };
      });
    });
}

/** Returns every absolute path that a mention can mean. */
export function meaningsOf({ root, rest }: Pick<PathMention, 'root' | 'rest'>, bases: Bases): string[] {
  if (root) return bases[root].map((base) => resolvePath(base, `.${rest}`));
  return isAbsolute(rest) ? [rest] : bases.relative.map((base) => resolvePath(base, rest));
}
