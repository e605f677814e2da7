import type { SkillFile } from '../agents/claude-code/folders/skill-file.ts';
import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import { filesOf } from '../agents/claude-code/snapshot/snapshot.ts';
import { byName, groupBy } from '../base/collections.ts';
import type { Open } from '../base/entry.ts';
import { parentOf } from '../base/paths.ts';
import { findReason } from '../model/reasons.ts';
import { cloneFinder } from './clone-packs.ts';
import {
  entriesOf,
  lockedByFile,
  lockFilesOf,
  missingSkills,
  provenanceOfEntry,
  provenanceOfMetadata,
} from './lock-packs.ts';
import type { Locked, MissingSkill, Pack, PackSkill, Packs, Provenance } from './pack.ts';
import { OTHER_GROUPS } from './pack-names.ts';
import { provenanceOfPlugin } from './plugin-packs.ts';
import { sourceKey } from './source-names.ts';

const INSTALLED_PLACE = /\/\.(agents|claude)\/skills\//;

interface Member {
  from: Provenance;
  skill?: PackSkill;
  missing?: MissingSkill;
}

/** Sorts an inventory's skills into packs. It hashes nothing. */
export function readPacks(open: Open, { snapshot, skills }: Inventory): Packs {
  const lockFiles = lockFilesOf(open, snapshot);
  const entries = entriesOf(lockFiles);
  const allMissing = missingSkills(open, snapshot, entries);
  // Files that only lack their link are both a skill and missing, and one object stands for the entry in both.
  const byFile = lockedByFile(open, snapshot, [...entries, ...allMissing]);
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
    // No installer leaves a clone or a link to one, so an entry of the same name is left over from before.
    const isReplaced = clone && (clone.root === parentOf(file.real) || !INSTALLED_PLACE.test(file.real));
    if (locked && !isReplaced) return { from: provenanceOfEntry(locked), locked };
    return { from: clone ?? provenanceOfMetadata(file) ?? from };
  }

  const members = skills.flatMap((skill): Member[] => {
    const file = skill.file === null ? undefined : files.get(skill.file);
    if (!file || skill.scope === 'synced' || skill.scope === 'enterprise') return [];
    if (findReason(skill.reasons, 'unreadable') && open(file.path).type !== 'file') return [];
    const { from, locked } = provenanceOf(file, skill.plugin);
    return from ? [{ from, skill: { skill, real: file.real, locked, ghTree: file.head?.installedFrom?.tree } }] : [];
  });
  for (const missing of allMissing) members.push({ from: provenanceOfEntry(missing), missing });

  // A plugin without skills is a pack too, since it can run things and be updated.
  const withSkills = new Set(skills.map(({ plugin }) => plugin));
  for (const [key, { plugin, from }] of plugins) if (!withSkills.has(key) && !plugin.ownSkill) members.push({ from });

  const packs = withDistinctNames([...groupBy(members, ({ from }) => keyOf(from)).values()].map(packOf)).sort(byName);
  const bySkill = new Map(packs.flatMap((pack) => pack.skills.map(({ skill }) => [skill.id, pack] as const)));
  return { packs, lockFiles, bySkill };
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
