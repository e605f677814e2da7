import { byName } from '../../../base/collections.ts';
import { describeFault, type Entry, type FileFault, type Open } from '../../../base/entry.ts';
import { count } from '../../../base/format.ts';
import { textOf } from '../../../base/json.ts';
import { mayHoldSecrets } from '../../../base/mask.ts';
import { baseName, joinPath, parentOf } from '../../../base/paths.ts';
import { isToolFolder } from '../../../base/walk.ts';
import { COMMAND_FILE } from '../folders/read-file.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import { readManifest } from '../plugins/manifest.ts';
import { filesOf, type Snapshot } from '../snapshot/snapshot.ts';
import type { Candidate, SearchResult, UnreadCause, UnreadSkill } from './unread-skill.ts';
import { ZIPPED_SKILL_FILES } from './zip.ts';

const MAX_FOLDERS_IN_ONE_PLACE = 20_000;
const MAX_FOLDERS = 60_000;
const SKILL_FILES = ['SKILL.md', 'skill.md'];

type Verdict = Pick<UnreadSkill, 'cause' | 'scope'> & { prefix?: string; isMistake?: boolean };

interface WalkLimits {
  depth?: number;
  enters?(folder: Entry): boolean;
}

/** Other agents write commands in these formats, and some editors add an ending after `.md`. */
const OTHER_ENDING = /(\.md)?\.(toml|ya?ml|json|txt|rtf|docx|mdx|mdc|markdown|prompt)$/i;
const DATA_ENDING = /(?<!\.md)\.(ya?ml|json|txt|rtf|docx)$/i;

export const prefixOf = (plugin: Entry): string => textOf(readManifest(plugin).manifest?.name) ?? plugin.name;

/** One bounded search for files that look like skills and that the snapshot does not account for. */
export class Search {
  readonly open: Open;
  readonly snapshot: Snapshot;
  /** A quick search looks only where a file would plainly be a mistake. */
  readonly isQuick: boolean;
  readonly result: SearchResult = { found: [], offered: [], places: [], gaps: [] };
  private readonly accountedFor: Set<string>;
  private foldersLeft = MAX_FOLDERS;

  constructor(open: Open, snapshot: Snapshot, isQuick: boolean) {
    this.open = open;
    this.snapshot = snapshot;
    this.isQuick = isQuick;
    this.accountedFor = new Set(filesOf(snapshot).map(({ real }) => real));
  }

  /** The first verdict on a file stands, so callers go from the most specific cause to the most general. */
  add(candidate: Candidate, { cause, scope, prefix, isMistake = false }: Verdict): void {
    const { name, kind, file } = candidate;
    // Most candidates are loaded skills, which need not be opened to be recognised.
    if (kind !== 'zip' && this.accountedFor.has(file)) return;
    const entry = this.open(file);
    const identity = kind === 'zip' ? `${entry.real}#${name}` : entry.real;
    if (this.accountedFor.has(identity)) return;
    this.accountedFor.add(identity);
    const readsName = !this.isQuick && kind !== 'zip' && cause.code !== 'not-markdown' && !mayHoldSecrets(entry);
    const declaredName = readsName ? entry.read(COMMAND_FILE).value?.name : undefined;
    this.result.found.push({ ...candidate, declaredName, prefix, scope, cause, isMistake });
  }

  /** Adds a skill that lies in none of the known places. It may be part of a plugin that was never installed. */
  addLoose(candidate: Candidate, scope: Verdict['scope'], isMistake = false): void {
    const folder = parentOf(parentOf(candidate.file));
    const directory = parentOf(folder);
    const manifest = manifestOf(this.open(directory));
    if (baseName(folder) === 'skills' && manifest.type === 'file') {
      const prefix = prefixOf(this.open(directory));
      this.add(candidate, { cause: { code: 'loose-plugin', directory }, scope, prefix, isMistake });
    } else this.add(candidate, { cause: { code: 'wrong-folder', folder }, scope });
  }

  /** Adds the commands of a plugin that was never installed, if `directory` is one. */
  addLooseCommands(directory: Entry, scope: Verdict['scope'], isMistake = false): void {
    if (manifestOf(directory).type !== 'file') return;
    const cause = { code: 'loose-plugin', directory: directory.path } as const;
    for (const found of this.commandsBelow(directory.child('commands')))
      this.add(found, { cause, scope, prefix: prefixOf(directory), isMistake });
  }

  /** Adds the Markdown files directly in a folder. Only one with a description can be plainly meant to load. */
  addSingleFiles(folder: Entry, { isMistake = false, ...verdict }: Omit<Verdict, 'cause'>): void {
    const cause = { code: 'wrong-folder', folder: folder.path } as const;
    for (const found of this.commandsBelow(folder, 0)) {
      const isMeant = isMistake && this.open(found.file).read(COMMAND_FILE).value?.hasDescription;
      this.add(found, { ...verdict, cause, isMistake: Boolean(isMeant) });
    }
  }

  /** Records the folder as searched, if it exists. */
  lookIn(folder: Entry): Entry {
    if (folder.type === 'directory') this.result.places.push(folder.path);
    return folder;
  }

  skip(file: string, message: string): void {
    if (!this.result.gaps.some((gap) => gap.file === file)) this.result.gaps.push({ file, message });
  }

  skipUnreadable({ path }: Entry, fault: FileFault | undefined): void {
    if (fault?.code === 'unreadable' || fault?.code === 'too-large')
      this.skip(path, `Not searched: ${describeFault(fault)}.`);
  }

  list(folder: Entry): Entry[] {
    const { value, fault } = folder.list();
    this.skipUnreadable(folder, fault);
    return value?.sort(byName) ?? [];
  }

  /** `top` and the folders below it, breadth first. Links are followed only directly inside `top`. */
  *folders(top: Entry, { depth = Infinity, enters }: WalkLimits = {}): Generator<Entry> {
    if (top.type !== 'directory') return this.skipUnreadable(top, top.fault);
    const queue = [{ folder: top, level: 0 }];
    for (const [index, { folder, level }] of queue.entries()) {
      if (index >= MAX_FOLDERS_IN_ONE_PLACE || --this.foldersLeft < 0)
        return this.skip(top.path, `The search stopped here after ${count(index)} folders.`);
      yield folder;
      if (level >= depth) continue;
      const children = level === 0 ? this.list(folder) : folder.subfolders().sort(byName);
      this.skipUnreadable(folder, folder.subfoldersFault);
      for (const child of children) {
        if (child.type !== 'directory' || isToolFolder(child) || enters?.(child) === false) continue;
        queue.push({ folder: child, level: level + 1 });
      }
    }
  }

  skillsBelow(top: Entry, limits?: WalkLimits): Candidate[] {
    return [...this.folders(top, limits)].flatMap((folder) => {
      const name = SKILL_FILES.find(
        (file) => this.accountedFor.has(`${folder.real}/${file}`) || folder.child(file).type === 'file',
      );
      return name ? { name: folder.name, kind: 'skill' as const, file: joinPath(folder.path, name) } : [];
    });
  }

  /** Adds the files of a commands or skills folder whose ending is not `.md`. Data may lie there on purpose. */
  addOtherFormats(folder: Entry, { isMistake, ...verdict }: Omit<Verdict, 'cause'>): void {
    const kind = folder.name === 'skills' ? 'skill' : 'command';
    for (const found of this.commandsBelow(folder, kind === 'skill' ? 0 : 3, OTHER_ENDING)) {
      if (this.open(found.file.replace(OTHER_ENDING, '.md')).type === 'file') continue;
      const isData = DATA_ENDING.test(found.file) || (kind === 'skill' && /\.toml$/i.test(found.file));
      this.add(
        { ...found, kind },
        { ...verdict, cause: { code: 'not-markdown' }, isMistake: Boolean(isMistake) && !isData },
      );
    }
  }

  /** The files with this ending below `top`, named as commands are. */
  commandsBelow(top: Entry, depth = 3, ending = /\.md$/): Candidate[] {
    return [...this.folders(top, { depth })]
      .flatMap((folder) => this.list(folder))
      .filter(({ name, type }) => type === 'file' && ending.test(name) && !/^(readme|claude|skill)\./i.test(name))
      .map(({ path }) => ({
        name: path
          .slice(top.path.length + 1)
          .replace(ending, '')
          .replaceAll('/', ':'),
        kind: 'command',
        file: path,
      }));
  }

  /** Adds the skills in the `.skill` and `.zip` files of one folder. */
  addZipsIn(folder: Entry, verdict: Omit<Verdict, 'cause'>): void {
    for (const entry of this.list(folder)) {
      if (entry.type !== 'file' || !/\.(skill|zip)$/i.test(entry.name)) continue;
      const stem = entry.name.replace(/(\.skill|\.zip)+$/i, '');
      const { value: paths = [], fault } = entry.read(ZIPPED_SKILL_FILES);
      if (!this.isQuick) this.skipUnreadable(entry, fault);
      // If we cannot see into it, its name or its place can still say what it is.
      const isSkill = /\.skill$/i.test(entry.name) || (fault !== undefined && folder.name === 'skills');
      for (const path of paths.length === 0 && isSkill ? [`${stem}/SKILL.md`] : paths) {
        const folderName = path.split('/').at(-2);
        const cause: UnreadCause = { code: 'zipped', holdsFolder: folderName !== undefined };
        this.add({ name: folderName ?? stem, kind: 'zip', file: entry.path }, { ...verdict, cause });
      }
    }
  }
}
