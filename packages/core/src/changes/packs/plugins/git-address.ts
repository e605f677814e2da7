import { textOf } from '../../../base/json.ts';
import { urlWithoutCredentials } from '../../../packs/sources/credentials.ts';
import { type GitSource, gitSource } from '../../../packs/sources/git-source.ts';

/** The repository in a marketplace's or an entry's `source`. Throws a `Refusal` if its address is not allowed. */
export function repositoryIn(source: Record<string, unknown>): GitSource {
  const address = textOf(source.source === 'github' ? source.repo : source.url) ?? '';
  const url = /^[\w.-]+\/[\w.-]+$/.test(address)
    ? `https://github.com/${address.replace(/\.git$/, '')}.git`
    : urlWithoutCredentials(address);
  return gitSource({ url, ref: textOf(source.ref) });
}
