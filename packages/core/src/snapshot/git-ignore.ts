import ignore, { type Ignore } from 'ignore';
import type { Format, Open } from '../files/entry.ts';
import { joinPath, lineage, parentOf, relativeInside } from '../files/paths.ts';
import { decode } from '../files/text.ts';
import type { Repository } from './repository.ts';
import type { Machine } from './snapshot.ts';

/** Takes an absolute path; a folder's ends in a slash. */
export type IsIgnored = (path: string) => boolean;

const IGNORE_FILE: Format<Ignore> = {
  maxBytes: 1_048_576,
  parse: (bytes) => ignore({ ignorecase: false, allowRelativePaths: true }).add(decode(bytes)),
};

export function gitIgnoreOf(open: Open, machine: Machine, repository: Repository | undefined): IsIgnored {
  if (!repository) return () => false;
  const { root, excludeFile } = repository;
  const globalFile = `${machine.env.XDG_CONFIG_HOME || joinPath(machine.home, '.config')}/git/ignore`;
  const rulesIn = (file: string | undefined): Ignore | undefined =>
    file ? open(file).read(IGNORE_FILE).value : undefined;

  return (path) => {
    const folders = lineage(parentOf(path.replace(/\/$/, '')));
    const nearestFirst = [
      ...folders.slice(0, folders.indexOf(root) + 1).map((base) => ({ base, file: joinPath(base, '.gitignore') })),
      { base: root, file: excludeFile },
      { base: root, file: globalFile },
    ];
    for (const { base, file } of nearestFirst) {
      const relative = relativeInside(base, path);
      const verdict = relative ? rulesIn(file)?.test(relative) : undefined;
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
}
