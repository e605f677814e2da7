import {
  type Entry,
  type Inventory,
  parentOf,
  Refusal,
  type Skill,
  type SkillContents,
  type TrustReader,
  type TrustReport,
  trustReport,
  trustSteps,
} from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';
import { absolutePath } from './files/system-paths.ts';
import { inventoryWithFolder } from './inventory-with.ts';
import type { Request } from './request.ts';
import { listSupportingFiles, readSkillText } from './skill-files.ts';
import type { Workspace } from './workspace.ts';
import { plannerFor } from './writing.ts';

export const contentsOf = (skill: Skill, open = new FileCache().open): SkillContents => ({
  ...readSkillText(skill, open),
  ...listSupportingFiles(skill, open),
});

/** A shared cache looks up the folders above the skills once. It keeps whole texts too, so it is soon replaced. */
const SKILLS_PER_CACHE = 100;

function contentsReader(): (skill: Skill) => SkillContents {
  let [files, count] = [new FileCache(), 0];
  return (skill) => {
    if (++count % SKILLS_PER_CACHE === 0) files = new FileCache();
    return contentsOf(skill, files.open);
  };
}

export const trustReader = (workspace: Workspace, request: Request, inventory: Inventory): TrustReader => ({
  inventory,
  target: undefined,
  maxFolders: request.maxFolders,
  open: plannerFor(workspace, inventory).open,
  openWatched: workspace.files.open,
  contentsOf: contentsReader(),
  withFolder: (path) => inventoryWithFolder(workspace, request, path),
});

/** Reports on the project and the user's own setup, or on `path` alone. */
export function readTrust(workspace: Workspace, request: Request, path?: string): TrustReport {
  const { open } = workspace.files;
  const named = path === undefined ? undefined : open(open(absolutePath(path)).real);
  if (named && named.type !== 'directory' && named.type !== 'file')
    throw new Refusal(`Cannot read ${path}: it does not exist.`);
  // Only a skill or a command can be read without the folder around it.
  const folderOf = (entry: Entry): Entry =>
    /^\.claude(-plugin)?$/.test(entry.name) ||
    isPluginPart(entry, open(parentOf(entry.path))) ||
    (entry.type === 'file' && !/\/(SKILL|commands\/.*)\.md$/.test(entry.path))
      ? folderOf(open(parentOf(entry.path)))
      : entry;
  const target = named && folderOf(named);
  if (target && [workspace.machine.home, workspace.machine.configDir].some((own) => open(own).real === target.path))
    throw new Refusal('That is your own setup. Run skillscope trust without a folder to see it.');
  const own = target ? { ...request, project: isPack(target) ? null : target.path } : request;
  const reader = { ...trustReader(workspace, own, workspace.inventory(own)), target };
  return trustReport(
    reader,
    trustSteps(reader).flatMap((step) => step()),
  );
}

/** A clone can be called `agents` or `hooks` too, so the name alone does not tell. */
const isPluginPart = (folder: Entry, parent: Entry): boolean =>
  /^(agents|hooks|monitors)$/.test(folder.name) &&
  folder.child('.git').type === 'missing' &&
  (parent.child('.claude-plugin').type !== 'missing' || folder.child(`${folder.name}.json`).type === 'file');

/** A pack is installed elsewhere, so the repository around it does not apply. */
const isPack = (target: Entry): boolean =>
  target.type === 'file' ||
  (target.child('.claude').type === 'missing' &&
    ['SKILL.md', '.claude-plugin'].some((name) => target.child(name).type !== 'missing'));
