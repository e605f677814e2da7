import { SKILL_FILE } from '../agents/claude-code/folders/read-file.ts';
import type { SkillFile } from '../agents/claude-code/folders/skill-file.ts';
import { filesOf, type Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import type { UnreadSkill } from '../agents/claude-code/unread/unread-skill.ts';
import type { Open } from '../base/entry.ts';
import { resolvePath } from '../base/paths.ts';
import { folderNameOf, type LockFile, readLockFiles } from './lock-files.ts';
import type { Locked, MissingSkill, Provenance } from './pack.ts';
import { shortCommit, shortNameOf, shortRef, withoutCredentials } from './source-names.ts';

/** The usual two, then that of each other folder that Claude Code takes a project's skills from. */
export function lockFilesOf(open: Open, { machine, project, skills, nested }: Snapshot): LockFile[] {
  const others = [...skills, ...nested].flatMap(({ origin: { scope, directory } }) =>
    ['project', 'added', 'nested'].includes(scope) && directory !== project ? directory : [],
  );
  return [
    ...readLockFiles(open, machine, project),
    ...[...new Set(others)].flatMap((directory) => readLockFiles(open, machine, directory).slice(1)),
  ];
}

export const entriesOf = (lockFiles: LockFile[]): Locked[] =>
  lockFiles.flatMap((lockFile) => lockFile.entries.map((entry) => ({ lockFile, entry })));

/** Where an entry's skill is installed: in the folder that agents share, and in Claude Code's as a link or a copy. */
export function placesOf({ machine }: Snapshot, { lockFile, entry }: Locked): { shared: string; own: string } {
  const { scope, directory } = lockFile;
  const name = folderNameOf(entry.name);
  return {
    shared: `${directory}/.agents/skills/${name}`,
    own: `${scope === 'personal' ? machine.configDir : `${directory}/.claude`}/skills/${name}`,
  };
}

/** The entries by the real path of the SKILL.md that each installed. */
export function lockedByFile(open: Open, snapshot: Snapshot, entries: Locked[]): Map<string, Locked> {
  const byFile = new Map<string, Locked>();
  for (const locked of entries) {
    const places = placesOf(snapshot, locked);
    const [shared, own] = [open(places.shared).child('SKILL.md'), open(places.own).child('SKILL.md')];
    if (shared.type === 'file') byFile.set(shared.real, locked);
    if (own.type !== 'file' || byFile.has(own.real)) continue;
    // Beside files that were installed for other agents, a skill that says something else is the user's own.
    const isCopy = own.read(SKILL_FILE).value?.description === shared.read(SKILL_FILE).value?.description;
    if (shared.type !== 'file' || isCopy) byFile.set(own.real, locked);
  }
  return byFile;
}

/** The entries whose skill is neither in Claude Code's folder nor linked to under another name. */
export function missingSkills(open: Open, snapshot: Snapshot, entries: Locked[]): MissingSkill[] {
  const found = new Set(filesOf(snapshot).flatMap(({ real, fault }) => (fault?.code === 'other-agent' ? [] : real)));
  return entries.flatMap((locked) => {
    const places = placesOf(snapshot, locked);
    const [shared, own] = [open(places.shared).child('SKILL.md'), open(places.own).child('SKILL.md')];
    if (own.type === 'file' || (shared.type === 'file' && found.has(shared.real))) return [];
    const unlinkedFolder = shared.type === 'file' ? places.shared : undefined;
    return { ...locked, name: folderNameOf(locked.entry.name), unlinkedFolder };
  });
}

export function provenanceOfEntry({ lockFile, entry }: Locked): Provenance {
  const { sourceType, sourceUrl, ref, commit, stored } = entry;
  const isPath = sourceType === 'local' || sourceType === 'zip';
  const written = sourceType === 'github' ? entry.source : (sourceUrl ?? entry.source);
  const source = isPath ? resolvePath(lockFile.directory, entry.source) : withoutCredentials(written) || 'unknown';
  const version = [ref && shortRef(ref), commit && shortCommit(commit), stored.version];
  return {
    kind: 'lock',
    name: shortNameOf(source),
    source,
    version: [...new Set(version.filter((part) => part && typeof part === 'string'))].join(' ') || null,
    root: undefined,
  };
}

/** `gh skill` writes no lock file of its own, but adds the source to the front matter. */
export function provenanceOfMetadata({ head }: SkillFile): Provenance | undefined {
  if (!head?.installedFrom || head.isMasked) return undefined;
  const { repository, ref, localPath } = head.installedFrom;
  // A local path is that of the skill, and those beside it came from the same place.
  const source = repository ? withoutCredentials(repository) : localPath?.replace(/([/\\]skills)?[/\\][^/\\]+$/, '');
  if (!source) return undefined;
  return { kind: 'gh', name: shortNameOf(source), source, version: ref ? shortRef(ref) : null, root: undefined };
}

/** The skills that a lock file names and Claude Code lacks, as a search for a name finds them. */
export const onlyInLockFiles = (open: Open, snapshot: Snapshot): UnreadSkill[] =>
  missingSkills(open, snapshot, entriesOf(lockFilesOf(open, snapshot))).map((missing) => ({
    name: missing.name,
    declaredName: missing.entry.name,
    prefix: undefined,
    kind: 'skill',
    file: missing.lockFile.file,
    scope: missing.lockFile.scope,
    cause: {
      code: 'only-in-lock-file',
      source: provenanceOfEntry(missing).source,
      isUnlinked: missing.unlinkedFolder !== undefined,
    },
    isMistake: false,
  }));
