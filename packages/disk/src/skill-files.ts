import {
  describeFault,
  type Entry,
  isMarkdown,
  isWithin,
  type Open,
  parentOf,
  Refusal,
  type Skill,
  TEXT_FILE,
  walk,
} from '@skillscope/core';
import { openUncached } from './files/file-cache.ts';

export const MAX_FILES = 300;

export interface SupportingFile {
  /** Relative to the skill's folder. */
  path: string;
  /** For a link that leaves the skill, where it points. Its content is not shown. */
  leadsTo?: string;
  /** Why it cannot be opened. */
  cause?: string;
}

type Located = Pick<Skill, 'name' | 'file'>;

export type FileText = { text: string; cause?: undefined } | { text?: undefined; cause: string };

export function textOf(entry: Entry): FileText {
  const { value, fault } = entry.read(TEXT_FILE);
  if (fault) return { cause: describeFault(fault) };
  return value.includes('\0') ? { cause: 'it is not UTF-8 text' } : { text: value };
}

/** The skill's own file. Only Markdown is shown, since a link could lead to any file of the user's. */
export function readSkillText({ file }: Located, open: Open = openUncached): FileText {
  if (file === null) return { cause: 'it is built in' };
  const entry = open(file);
  return entry.type !== 'file' || isMarkdown(entry.real)
    ? textOf(entry)
    : { cause: `${entry.real} is not a Markdown file` };
}

const folderOf = ({ file }: Located, open: Open = openUncached): Entry | undefined =>
  file?.toLowerCase().endsWith('/skill.md') ? open(parentOf(file)) : undefined;

export function listSupportingFiles(
  skill: Located,
  open: Open = openUncached,
): { files: SupportingFile[]; isCut: boolean } {
  const root = folderOf(skill, open);
  const files: SupportingFile[] = [];
  if (!root) return { files, isCut: false };
  let folders = 0;
  for (const { entry, path } of walk(root)) {
    if (files.length + folders >= MAX_FILES) return { files, isCut: true };
    const leadsOutside = entry.isLink && !isWithin(root.real, entry.real);
    if (leadsOutside || (entry.isLink && entry.type !== 'file')) files.push({ path, leadsTo: entry.real });
    else if (entry.type === 'directory') folders++;
    else files.push({ path, ...(entry.fault && { cause: describeFault(entry.fault) }) });
  }
  return { files, isCut: false };
}

const listedFile = (skill: Located, path: string): SupportingFile | undefined =>
  listSupportingFiles(skill).files.find((file) => file.path === path);

/**
 * Returns the path of the skill's own file or a listed supporting file. Refuses a link that leads outside the skill.
 */
export function pathInSkill(skill: Located, path: string | undefined): string {
  if (skill.file !== null) {
    if (path === undefined) return skill.file;
    const listed = listedFile(skill, path);
    if (listed && !listed.leadsTo) return `${parentOf(skill.file)}/${path}`;
  }
  throw new Refusal(`${skill.name} has no such file of its own.`);
}

/** Reads one of the files that `listSupportingFiles` names, and no other. */
export function readSupportingFile(skill: Located, path: string): FileText {
  if (path === 'SKILL.md') return readSkillText(skill);
  const listed = listedFile(skill, path);
  const root = folderOf(skill);
  if (!listed || !root) throw new Refusal(`${skill.name} has no file called ${path}.`);
  return listed.leadsTo ? { cause: `it is a link to ${listed.leadsTo}` } : textOf(root.child(path));
}
