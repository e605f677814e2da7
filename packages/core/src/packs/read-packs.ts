import type { SkillFile } from '../agents/claude-code/folders/skill-file.ts';
import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import { filesOf, type Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import { byName, groupBy } from '../base/collections.ts';
import type { Open } from '../base/entry.ts';
import { findReason } from '../model/reasons.ts';
import { cloneFinder } from './clone-packs.ts';
import { folderNameOf } from './lock-files.ts';
import { lockedByFile, lockFilesOf, placesOf, provenanceOfEntry, provenanceOfMetadata } from './lock-packs.ts';
import type { Locked, MissingSkill, Pack, PackSkill, Packs, Provenance } from './pack.ts';
import { OTHER_GROUPS } from './pack-names.ts';
import { provenanceOfPlugin } from './plugin-packs.ts';
import { sourceKey } from './source-names.ts';

interface Member {
  from: Provenance;
  skill?: PackSkill;
  missing?: MissingSkill;
}

/** Sorts an inventory's skills into packs. It hashes nothing. */
export function readPacks(open: Open, { snapshot, skills }: Inventory): Packs {
  const lockFiles = lockFilesOf(open, snapshot);
  const entries = lockFiles.flatMap((lockFile) => lockFile.entries.map((entry) => ({ lockFile, entry })));
  const byFile = lockedByFile(open, snapshot, entries);
  const files = new Map(filesOf(snapshot).map((file) => [file.path, file]));
  const cloneOf = cloneFinder(open, snapshot);
  const plugins = new Map(
    snapshot.plugins.map((plugin) => [plugin.key, { plugin, from: provenanceOfPlugin(open, snapshot, plugin) }]),
  );
  const byOwnSkill = new Map([...plugins.values()].map((found) => [found.plugin.ownSkill, found]));

  function provenanceOf(file: SkillFile, key: string | null): { from: Provenance | undefined; locked?: Locked } {
    const { plugin, from } = (key ? plugins.get(key) : byOwnSkill.get(file.path)) ?? {};
    if (plugin && !plugin.ownSkill) return { from };
    const locked = byFile.get(plugin?.ownSkill ? open(plugin.ownSkill).real : file.real);
    const clone = cloneOf(file);
    // No installer leaves a `.git`, so an entry of the same name is left over from before.
    if (locked && !(clone && isOnlyIn(clone, open(placesOf(snapshot, locked).own).real, open)))
      return { from: provenanceOfEntry(locked), locked };
    return { from: clone ?? provenanceOfMetadata(file) ?? from };
  }

  const members = skills.flatMap((skill): Member[] => {
    const file = skill.file === null ? undefined : files.get(skill.file);
    if (!file || skill.scope === 'synced' || skill.scope === 'enterprise') return [];
    if (findReason(skill.reasons, 'unreadable') && open(file.path).type !== 'file') return [];
    const { from, locked } = provenanceOf(file, skill.plugin);
    return from ? [{ from, skill: { skill, real: file.real, locked, ghTree: file.head?.installedFrom?.tree } }] : [];
  });
  const present = new Set(members.map(({ skill }) => skill?.locked));
  for (const locked of entries)
    if (!present.has(locked) && open(placesOf(snapshot, locked).own).child('SKILL.md').type !== 'file')
      members.push({ from: provenanceOfEntry(locked), missing: missingSkill(open, snapshot, locked) });

  // A plugin without skills is a pack too, since it can run things and be updated.
  const withSkills = new Set(skills.map(({ plugin }) => plugin));
  for (const [key, { plugin, from }] of plugins) if (!withSkills.has(key) && !plugin.ownSkill) members.push({ from });

  const packs = withDistinctNames([...groupBy(members, ({ from }) => keyOf(from)).values()].map(packOf)).sort(byName);
  const bySkill = new Map(packs.flatMap((pack) => pack.skills.map(({ skill }) => [skill.id, pack] as const)));
  return { packs, lockFiles, bySkill };
}

/** Whether the clone holds this skill's folder, but not the folder that the skill is installed in. */
const isOnlyIn = ({ root = '' }: Provenance, folder: string, open: Open): boolean =>
  open(root).real === folder || !/\/\.(agents|claude)\/skills\/[^/]+$/.test(folder);

function missingSkill(open: Open, snapshot: Snapshot, locked: Locked): MissingSkill {
  const { shared } = placesOf(snapshot, locked);
  const isThere = open(shared).child('SKILL.md').type === 'file';
  return { ...locked, name: folderNameOf(locked.entry.name), unlinkedFolder: isThere ? shared : undefined };
}

const keyOf = ({ kind, name, source, root }: Provenance): string =>
  `${kind} ${kind === 'plugin' ? name : (root ?? sourceKey(source))}`;

function packOf(members: [Member, ...Member[]]): Pack {
  const versions = [...new Set(members.flatMap(({ from }) => from.version ?? []))];
  return {
    ...members[0].from,
    version: versions.length > 2 ? `${versions.length} versions` : versions.join(', ') || null,
    skills: members.flatMap(({ skill }) => skill ?? []),
    missing: members.flatMap(({ missing }) => missing ?? []),
  };
}

/** Packs that share a short name go by their folder or their source. */
function withDistinctNames(packs: Pack[]): Pack[] {
  const longerNames = [
    ({ kind, name, root, source }: Pack): string => (kind === 'plugin' ? name : (root ?? source)),
    ({ kind, name }: Pack): string => `${kind}:${name}`,
  ];
  for (const longerName of longerNames)
    for (const [name, sharing] of groupBy(packs, (pack) => pack.name))
      if (sharing.length > 1 || OTHER_GROUPS.includes(name)) for (const pack of sharing) pack.name = longerName(pack);
  return packs;
}
