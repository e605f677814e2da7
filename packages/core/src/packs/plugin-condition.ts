import { compareVersions, validate } from 'compare-versions';
import { readManifest } from '../agents/claude-code/plugins/manifest.ts';
import type { Plugin } from '../agents/claude-code/plugins/plugin.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import type { Open } from '../base/entry.ts';
import { headOf } from '../base/git-refs.ts';
import { recordOf, textOf } from '../base/json.ts';
import { isWithin, parentOf, relativeInside } from '../base/paths.ts';
import { findRepository } from '../base/repository.ts';
import { type Condition, known, UNREADABLE, unknown } from './condition.ts';
import { type HashReader, haveSameContents, readFiles, without } from './installed-files.ts';
import type { PackSkill } from './pack.ts';
import { installRecordOf } from './plugin-packs.ts';
import { shortCommit } from './source-names.ts';

/** The commit at which the marketplace's clone is. A repository around the plugins folder is not that clone. */
function offeredCommit(open: Open, { pluginsDir }: Snapshot, { offer, entry }: Plugin): string | undefined {
  if (!offer?.copy) return textOf(recordOf(entry.source).sha);
  const repository = findRepository(open, offer.copy);
  return repository && !isWithin(repository.root, pluginsDir) ? headOf(open, repository).commit : undefined;
}

/** Claude Code records no hash, so the only thing to compare with is the marketplace's own copy. */
export function pluginComparer(
  reader: HashReader,
  snapshot: Snapshot,
  plugin: Plugin,
): (skill: PackSkill) => Condition {
  const { open } = reader;
  const installed = installRecordOf(open, snapshot, plugin).gitCommitSha;
  const isSameCommit = installed !== undefined && installed === offeredCommit(open, snapshot, plugin);
  const noHash = unknown(
    'Claude Code records no hash of a plugin, and the installed version’s source is not on this disk.',
  );
  return ({ skill }) => {
    const file = skill.file ?? '';
    const own = file.endsWith('/SKILL.md') ? parentOf(file) : file;
    const { root = '', offer } = plugin;
    if (!offer?.copy)
      return isWithin(snapshot.pluginsDir, root)
        ? noHash
        : unknown('It loads from a folder of yours, of which nothing is recorded.');
    const original = open(`${offer.copy}/${relativeInside(root, own) ?? ''}`);
    if (original.type === 'missing') return isSameCommit && !offer.unfetchedIn ? known(true) : noHash;
    const [ours, theirs] = [readFiles(reader, open(own)), readFiles(reader, original)];
    if (!ours || !theirs) return UNREADABLE;
    // The copy has files where the marketplace has links.
    const isLinked = (path: string): boolean => path !== '' && original.child(path).real !== `${original.real}/${path}`;
    if (haveSameContents(without(ours, isLinked), theirs)) return known(false);
    return isSameCommit ? known(true) : noHash;
  };
}

export function pluginBehind(open: Open, snapshot: Snapshot, plugin: Plugin): string | null {
  const { key, root, offer, entry } = plugin;
  if (!root || !offer || (!offer.copy && typeof entry.source === 'string')) return null;
  const record = installRecordOf(open, snapshot, plugin);
  const manifest = offer.copy ? readManifest(open(offer.copy)).manifest : undefined;
  const [ours, theirs] = [textOf(record.version) ?? plugin.version, textOf(manifest?.version ?? entry.version)];
  const say = (version: string): string => `Its marketplace has ${version}. Run skillscope update ${key}.`;
  if (theirs !== undefined) {
    // The manifest of a plugin from another repository outranks the entry, and is not here to ask.
    const isComparable = ours !== undefined && validate(ours) && validate(theirs);
    const isNewer = isComparable ? compareVersions(theirs, ours) > 0 : offer.copy && ours && ours !== theirs;
    return isNewer ? say(theirs) : null;
  }
  // Without a version, each commit counts as one.
  const [installed, offered] = [textOf(record.gitCommitSha), offeredCommit(open, snapshot, plugin)];
  return !plugin.version && installed && offered && installed !== offered ? say(shortCommit(offered)) : null;
}
