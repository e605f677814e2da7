import { compareNames } from '../base/collections.ts';

/** Node's `createHash`, which core may not import. */
export type CreateHash = (algorithm: 'sha256' | 'sha1') => {
  update(data: string | Uint8Array): unknown;
  digest(encoding: 'hex'): string;
};

/** The hash that lock files record for a skill. `files` has the bytes of its regular files, by their path inside it. */
export function contentHash(createHash: CreateHash, files: Map<string, Uint8Array>): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of [...files].sort(([one], [other]) => compareNames(one, other))) {
    hash.update(path);
    hash.update(bytes);
  }
  return hash.digest('hex');
}
