import type { Entry, Format } from './entry.ts';
import { isShellSafe } from './format.ts';
import { decode } from './text.ts';

/** Only the paths are kept, since an address can hold a token. */
const GITMODULES: Format<string[]> = {
  maxBytes: 1_048_576,
  parse: (bytes) =>
    decode(bytes)
      .split('\n')
      .flatMap(
        (line) =>
          /^path\s*=(.+)$/i
            .exec(line.trim())?.[1]
            ?.trim()
            .replace(/^"(.+)"$/, '$1') ?? [],
      )
      .filter((path) => !path.split(/[/\\]/).includes('..')),
};

/** The submodules of a checkout that git has not filled. One without a folder is only a stale entry. */
export const unfetchedSubmodules = (checkout: Entry): Entry[] =>
  (checkout.child('.gitmodules').read(GITMODULES).value ?? [])
    .map((path) => checkout.child(path))
    .filter((folder) => folder.list().value?.length === 0);

export const fetchCommand = (checkout: string): string =>
  isShellSafe(checkout)
    ? `\`git -C ${checkout} submodule update --init --recursive\``
    : `\`git submodule update --init --recursive\` in ${checkout}`;
