import {
  byName,
  describeFault,
  type Entry,
  isMarkdown,
  isWithin,
  parentOf,
  Refusal,
  type Skill,
  TEXT_FILE,
} from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';

const MAX_FILES = 300;

export interface SupportingFile {
  /** Relative to the skill's folder. */
  path: string;
  /** For a link that leaves the skill, where it points. Its content is not shown. */
  leadsTo?: string;
}

export type FileText = { text: string; cause?: undefined } | { text?: undefined; cause: string };

// Bodies are read on demand and not kept, so each call has a cache of its own.
const openAnew = (path: string): Entry => new FileCache().open(path);

function textOf(entry: Entry): FileText {
  const { value, fault } = entry.read(TEXT_FILE);
  if (fault) return { cause: describeFault(fault) };
  return value.includes('\0') ? { cause: 'it is not UTF-8 text' } : { text: value };
}

/** The skill's own file. Only Markdown is shown, since a link could lead to any file of the user's. */
export function readSkillText({ file }: Skill): FileText {
  if (file === null) return { cause: 'it is built in' };
  const entry = openAnew(file);
  return entry.type !== 'file' || isMarkdown(entry.real)
    ? textOf(entry)
    : { cause: `${entry.real} is not a Markdown file` };
}

const folderOf = ({ file }: Skill): Entry | undefined =>
  file?.toLowerCase().endsWith('/skill.md') ? openAnew(parentOf(file)) : undefined;

export function listSupportingFiles(skill: Skill): { files: SupportingFile[]; isCut: boolean } {
  const root = folderOf(skill);
  const files: SupportingFile[] = [];
  const queue = root ? [root] : [];
  for (const [visited, folder] of queue.entries()) {
    for (const entry of folder.list().value?.sort(byName) ?? []) {
      if (files.length + visited >= MAX_FILES) return { files, isCut: true };
      const path = entry.path.slice((root as Entry).path.length + 1);
      const leaves = entry.isLink && !isWithin((root as Entry).real, entry.real);
      if (leaves || (entry.isLink && entry.type !== 'file')) files.push({ path, leadsTo: entry.real });
      else if (entry.type !== 'directory') files.push({ path });
      else if (entry.name !== '.git' && entry.name !== 'node_modules') queue.push(entry);
    }
  }
  return { files, isCut: false };
}

/** The path of a file that `listSupportingFiles` names, or of the skill's own. Never that of a link that leaves it. */
export function pathInSkill(skill: Skill, path: string | undefined): string {
  const listed = path === undefined ? undefined : listSupportingFiles(skill).files.find((file) => file.path === path);
  if (skill.file === null || (path !== undefined && (!listed || listed.leadsTo)))
    throw new Refusal(`${skill.name} has no such file of its own.`);
  return listed ? `${parentOf(skill.file)}/${listed.path}` : skill.file;
}

/** Reads one of the files that `listSupportingFiles` names, and no other. */
export function readSupportingFile(skill: Skill, path: string): FileText {
  if (path === 'SKILL.md') return readSkillText(skill);
  const listed = listSupportingFiles(skill).files.find((file) => file.path === path);
  const root = folderOf(skill);
  if (!listed || !root) throw new Refusal(`${skill.name} has no file called ${path}.`);
  return listed.leadsTo ? { cause: `it is a link to ${listed.leadsTo}` } : textOf(root.child(path));
}
