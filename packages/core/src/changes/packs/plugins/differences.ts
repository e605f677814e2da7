// How the next version of a plugin differs from the one that is installed.
import type { Entry, Format } from '../../../base/entry.ts';
import type { Tree } from '../../../base/trees.ts';
import { walk } from '../../../base/walk.ts';
import type { Fact } from '../../../checks/trust/facts.ts';
import type { TrustItem } from '../../../checks/trust/report.ts';
import type { Skill } from '../../../model/inventory.ts';
import { SOURCE_LIMITS } from '../../../packs/sources/limits.ts';
import { type FileDifference, fileDifference } from '../update/differences.ts';
import type { FileContent } from '../update/merge-folders.ts';

export interface PluginDifferences {
  /** The texts by which Claude chooses a skill. Null where the skill is new, or gone. */
  descriptions: { name: string; before: string | null; after: string | null }[];
  /** What it can run or is allowed afterwards, and could not before. */
  newRights: TrustItem[];
  files: FileDifference[];
}

export interface PluginVersion {
  skills: Skill[];
  trust: TrustItem[];
  /** The folder of each plugin, by its key. */
  roots: Map<string, Entry>;
}

export function differencesOfPlugins(old: PluginVersion, next: PluginVersion): PluginDifferences {
  const [before, after] = [old, next].map(textsOf) as [Map<string, string>, Map<string, string>];
  const [mine, theirs] = [filesOf(old), filesOf(next)];
  const files = [...new Set([...theirs.keys(), ...mine.keys()])].sort().flatMap((path) => {
    const [one, other] = [mine.get(path), theirs.get(path)].map((entry) => entry && contentOf(entry));
    return fileDifference(path, one, other) ?? [];
  });
  return {
    descriptions: [...new Set([...after.keys(), ...before.keys()])]
      .map((name) => ({ name, before: before.get(name) ?? null, after: after.get(name) ?? null }))
      .filter((text) => text.before !== text.after),
    newRights: gained(old.trust, next.trust, files),
    files,
  };
}

const textsOf = ({ skills }: PluginVersion): Map<string, string> =>
  new Map(
    skills.map(({ name, description, whenToUse }) => [name, [description, whenToUse].filter(Boolean).join(' - ')]),
  );

/** Claude Code marks its copies with `.in_use`. */
const filesOf = ({ roots }: PluginVersion): Tree =>
  new Map(
    [...roots].flatMap(([key, root]) =>
      [...walk(root)]
        .filter(({ entry, path }) => entry.type === 'file' && !/^\.in_use\b/.test(path))
        .map(({ entry, path }) => [`${key}/${path}`, entry] as const),
    ),
  );

const BYTES: Format<Uint8Array> = { maxBytes: SOURCE_LIMITS.bytes, parse: (bytes) => new Uint8Array(bytes) };

const contentOf = (file: Entry): FileContent => ({
  bytes: file.read(BYTES).value ?? new Uint8Array(),
  isExecutable: file.isExecutable,
});

/** A script or a program that changes counts as new. */
function gained(old: TrustItem[], next: TrustItem[], files: PluginDifferences['files']): TrustItem[] {
  const keyOf = (name: string, kind: string, { label, text, marks }: Fact): string =>
    JSON.stringify([name, kind, label, text, marks]);
  const known = new Set(
    old.flatMap(({ name, groups }) =>
      groups.flatMap(({ kind, facts }) => facts.map((fact) => keyOf(name, kind, fact))),
    ),
  );
  const written = files.filter(({ change }) => change !== 'removed').map(({ path }) => path.slice(path.indexOf('/')));
  const namesWritten = ({ text }: Fact): boolean =>
    written.some((path) => path.endsWith(`/${text}`) || text.includes(path));
  return next.flatMap((item) => {
    const groups = item.groups
      .map(({ kind, total, facts }) => {
        const fresh = facts.filter((fact) => !known.has(keyOf(item.name, kind, fact)) || namesWritten(fact));
        return { kind, total: total - facts.length + fresh.length, facts: fresh };
      })
      .filter(({ total }) => total > 0);
    return groups.length > 0 ? { ...item, groups } : [];
  });
}
