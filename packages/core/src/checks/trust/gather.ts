import type { Plugin } from '../../agents/claude-code/plugins/plugin.ts';
import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import type { Snapshot } from '../../agents/claude-code/snapshot/snapshot.ts';
import { groupBy } from '../../base/collections.ts';
import type { Entry, Open } from '../../base/entry.ts';
import { baseName, isWithin, parentOf, relativeInside } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Skill } from '../../model/inventory.ts';
import type { Gap, Problem } from '../../model/problems.ts';
import { groupOf, plainFact } from './facts.ts';
import { marketplaceTrust, ONCE_INSTALLED, pluginsOfFolder } from './pack-trust.ts';
import { pluginSubagents, pluginTrust } from './plugin-trust.ts';
import { configurationTrust, foldersInUse } from './project-trust.ts';
import { isProjectSkill, rankTrust, type TrustItem, trustHeadline, trustSubjects } from './report.ts';
import { searchFolder } from './search-folder.ts';
import { type SkillContents, skillTrust } from './skill-trust.ts';
import { subagentFiles, subagentTrust } from './subagent-trust.ts';

export interface TrustReader {
  inventory: Inventory;
  /** A folder or file to report on alone, without the user's own setup. */
  target: Entry | undefined;
  maxFolders: number | undefined;
  open: Open;
  /** For the few files whose changes a page should follow. */
  openWatched: Open;
  contentsOf(skill: Skill): SkillContents;
  /** The inventory as if everything in this folder were installed. */
  withFolder(path: string): Inventory;
}

export interface TrustReport {
  headline: string;
  /** Whether everything was read, understood and listed. */
  isComplete: boolean;
  items: TrustItem[];
}

/** The work is cut into steps, so that a server can answer other requests in between. */
type Step = () => TrustItem[];

const MAX_FOLDERS = 3000;

export function trustSteps(reader: TrustReader): Step[] {
  const { inventory, target, open, openWatched, contentsOf, maxFolders = MAX_FOLDERS } = reader;
  const { snapshot } = inventory;
  const { plugins, skills: loaded } = trustSubjects(inventory);
  const skills = target ? loaded.filter((skill) => isProjectSkill(snapshot, skill)) : loaded;
  const { project, machine } = snapshot;
  const ownAgents = [machine.configDir, `${machine.managedDir}/.claude`].map((folder) => open(`${folder}/agents`));
  const installed: Step[] = [
    ...plugins.map((plugin) => () => pluginItems(open, snapshot, plugin)),
    ...skills.map((skill) => () => [skillTrust(open, snapshot, skill, contentsOf(skill))]),
    () => ownAgents.flatMap(subagentFiles).map((file) => subagentTrust(file, false)),
  ];
  const top = target ?? (project === null || project === open(machine.home).real ? undefined : open(project));
  const gaps = snapshot.problems.filter(isSkipped);
  if (!top) return [...installed, () => gapItems(gaps, undefined)];

  const searched = top.type === 'directory' ? searchFolder(open, snapshot, top, maxFolders) : undefined;
  const pack =
    target || searched?.hasMore ? packSteps(reader, top, new Set(skills.map(({ file }) => file))) : undefined;
  const inUse = foldersInUse(snapshot);
  const configuration = [...new Set([...inUse, ...(searched?.configured ?? [])])].map((folder): Step => {
    const isPlugin = folder !== project && pack?.roots.includes(folder);
    return () =>
      configurationTrust(inUse.includes(folder) ? openWatched : open, snapshot, project ?? top.path, folder).filter(
        // A plugin lists its own servers.
        ({ file }) => !(isPlugin && file === `${folder}/.mcp.json`),
      );
  });
  const allGaps = [...(searched?.gaps ?? []), ...gaps, ...(pack?.gaps ?? [])];
  return [...configuration, ...installed, ...(pack?.steps ?? []), () => gapItems(allGaps, top.path)];
}

export const pluginItems = (open: Open, snapshot: Snapshot, plugin: Plugin): TrustItem[] => [
  pluginTrust(open, snapshot, plugin),
  ...pluginSubagents(open, snapshot, plugin),
];

const isSkipped = ({ isGap, isUnreadable }: Problem): boolean => Boolean(isGap ?? isUnreadable);

interface Pack {
  steps: Step[];
  /** The folders of its plugins. */
  roots: (string | undefined)[];
  gaps: Gap[];
}

/** The skills, plugins and marketplaces that a folder offers for installing. */
function packSteps({ open, contentsOf, withFolder }: TrustReader, top: Entry, alreadyRead: Set<string | null>): Pack {
  let inventory: Inventory;
  try {
    inventory = withFolder(top.path);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { steps: [], roots: [], gaps: [{ file: top.path, message: error.message }] };
  }
  const { snapshot } = inventory;
  const plugins = pluginsOfFolder(snapshot, top);
  const offered = (item: TrustItem): TrustItem => ({
    ...item,
    id: `offered:${item.id}:${item.file}`,
    hasDetails: false,
    isFromProject: true,
    isIdle: false,
    ...(item.type === 'skill' && /^Personal/.test(item.source) && { source: 'Skill in this folder' }),
    reach: item.type === 'skill' && item.source.startsWith('Project') ? item.reach : ONCE_INSTALLED,
  });
  const isOffered = ({ file }: Skill): boolean => file !== null && !alreadyRead.has(file) && isWithin(top.path, file);
  const steps: Step[] = [
    ...plugins.map((plugin) => () => pluginItems(open, snapshot, plugin).map(offered)),
    ...inventory.skills
      .filter(isOffered)
      .map((skill) => () => [offered(skillTrust(open, snapshot, skill, contentsOf(skill)))]),
    () => (snapshot.checkedFolder?.marketplaces ?? []).map((one) => marketplaceTrust(open, snapshot, one)),
  ];
  return { steps, roots: plugins.map(({ root }) => root), gaps: snapshot.problems.filter(isSkipped) };
}

/** One item for each place, however many searches missed it. */
const gapItems = (gaps: Gap[], top: string | undefined): TrustItem[] =>
  [...groupBy(gaps, ({ file }) => file)].map(([file, [{ message }]]) => ({
    id: `unread:${file}`,
    name: (top && relativeInside(top, file)) || `${baseName(parentOf(file))}/${baseName(file)}`,
    type: 'unread place',
    source: 'Not read',
    isFromProject: top !== undefined && isWithin(top, file),
    file,
    reach: 'It may hold anything.',
    groups: groupOf('unread', [message], plainFact),
  }));

/** Puts the results of the steps together. */
export function trustReport({ inventory, target }: TrustReader, found: TrustItem[]): TrustReport {
  const wanted = found.filter(({ isFromProject, groups }) => groups.length > 0 && (isFromProject || !target));
  // What is both installed and offered is shown once, as installed.
  const installed = new Set(wanted.flatMap(({ id, file }) => (id.startsWith('offered:') ? [] : file)));
  const distinct = wanted.filter(({ id, file }) => !(id.startsWith('offered:') && installed.has(file)));
  const items = rankTrust(Array.from(groupBy(distinct, ({ id }) => id).values(), ([item]) => item));
  const subject = target ? 'folder' : inventory.snapshot.project === null ? null : 'project';
  return {
    headline: trustHeadline(subject, items),
    isComplete: items.every(({ groups }) =>
      groups.every(({ kind, total, facts }) => kind !== 'unread' && total === facts.length),
    ),
    items,
  };
}
