// The `skills` CLI's two lock files. Skillscope records its own installs in them, so that both tools can be used.
import { describeFault, type Open } from '../base/entry.ts';
import { isRecord, JSON_FILE, recordOf, textOf } from '../base/json.ts';
import type { Machine } from '../model/machine.ts';
import type { OwnScope } from '../model/scopes.ts';
import { entryWithoutCredentials } from './entry-credentials.ts';

export const LOCK_FORMATS = {
  personal: { version: 3, hashKey: 'skillFolderHash' },
  project: { version: 1, hashKey: 'computedHash' },
} as const;

/** A project's entries are strangers' input, and `stored` may hold a credential. */
export interface LockEntry {
  /** The skill's front matter name. */
  name: string;
  source: string;
  sourceType: string;
  sourceUrl: string | undefined;
  ref: string | undefined;
  skillPath: string | undefined;
  /** A content hash of 64 digits, or a git tree id of 40. */
  hash: string | undefined;
  /** Only Skillscope records this. */
  commit: string | undefined;
  /** The entry as it is stored, with the keys that Skillscope does not know. */
  stored: Record<string, unknown>;
}

export interface LockFile {
  scope: OwnScope;
  file: string;
  /** The home or the project, which holds `.agents/skills`. */
  directory: string;
  entries: LockEntry[];
  /** Why the file gave no entries although it exists, as a clause. */
  fault: string | undefined;
}

/** The personal lock file, then the project's. They need not exist. */
export function readLockFiles(open: Open, { home, env }: Machine, project: string | null): LockFile[] {
  const personal = `${env.XDG_STATE_HOME ? `${env.XDG_STATE_HOME}/skills` : `${home}/.agents`}/.skill-lock.json`;
  return [
    readLockFile(open, { scope: 'personal', file: personal, directory: home }),
    ...(project === null
      ? []
      : [readLockFile(open, { scope: 'project', file: `${project}/skills-lock.json`, directory: project })]),
  ];
}

function readLockFile(open: Open, place: Pick<LockFile, 'scope' | 'file' | 'directory'>): LockFile {
  const withFault = (fault: string | undefined): LockFile => ({ ...place, entries: [], fault });
  const { value: json, fault } = open(place.file).read(JSON_FILE);
  if (fault) return withFault(fault.code === 'missing' ? undefined : describeFault(fault));
  if (json.error) return withFault(`line ${json.error.line} has ${json.error.cause}`);

  const { version, skills } = recordOf(json.value);
  const { version: oldest, hashKey } = LOCK_FORMATS[place.scope];
  if (typeof version !== 'number' || version < oldest) return withFault(`its version is not ${oldest} or later`);
  if (!isRecord(skills)) return withFault('it has no map of skills');
  const entries = Object.entries(skills).map(([name, value]): LockEntry => {
    const stored = recordOf(value);
    return {
      name,
      source: entryWithoutCredentials(textOf(stored.source)) ?? '',
      sourceType: textOf(stored.sourceType) ?? '',
      sourceUrl: entryWithoutCredentials(textOf(stored.sourceUrl)),
      ref: textOf(stored.ref),
      skillPath: textOf(stored.skillPath),
      hash: textOf(stored[hashKey]) || undefined,
      commit: textOf(stored.commit),
      stored,
    };
  });
  return { ...place, entries, fault: undefined };
}

/** The folder that a skill of this front matter name is installed as. It cannot leave the skills folder. */
export const folderNameOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9._]+/g, '-')
    .replace(/^[.-]+|[.-]+$/g, '')
    .slice(0, 255) || 'unnamed-skill';
