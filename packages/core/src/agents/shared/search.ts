import type { Entry, Open } from '../../base/entry.ts';
import { count } from '../../base/format.ts';
import { isWithin } from '../../base/paths.ts';
import type { Scenario } from '../../model/machine.ts';
import { type Problem, reportFault } from '../../model/problems.ts';

/** A folder that an agent reads skills from. */
export interface Root {
  path: string;
  scope: 'personal' | 'project';
}

/** A skill file below a root, with the facts by which the agents differ on whether they reach it. */
export interface FoundFile {
  root: Root;
  file: Entry;
  folder: Entry;
  /** 0 for a file in the root itself. */
  depth: number;
  /** The first folder on the way whose name starts with a dot. */
  dotFolder: string | undefined;
  /** The first SKILL.md in a folder above this one. */
  outerSkill: string | undefined;
  /** The names of the folders beside it, in lower case. There is no need to look for files in any other. */
  subfolders: string[];
}

type Place = Omit<FoundFile, 'root' | 'file' | 'subfolders'>;

const MAX_FOLDERS = 100_000;
const MAX_DEPTH = 40;
const SKILL_FILE = /^skill\.md$/i;

export const compareUnits = (left: string, right: string): number => (left < right ? -1 : left > right ? 1 : 0);

interface Search {
  open: Open;
  found: FoundFile[];
  problems: Problem[];
}

/** A scenario is of one moment, so the agents that are asked about it share the search of a folder. */
const searches = new WeakMap<Scenario, Map<string, Search>>();

/** Finds every skill file below a root, through links too, sorted by folder. */
export function searchRoot(open: Open, scenario: Scenario, root: Root, problems: Problem[]): FoundFile[] {
  const known = searches.get(scenario) ?? new Map<string, Search>();
  const key = `${root.scope} ${root.path}`;
  const earlier = known.get(key);
  const search = earlier?.open === open ? earlier : searchAnew(open, root);
  searches.set(scenario, known.set(key, search));
  for (const problem of search.problems) problems.push(problem);
  return search.found;
}

function searchAnew(open: Open, root: Root): Search {
  const top = open(root.path);
  const problems: Problem[] = [];
  const found: FoundFile[] = [];
  const places: Place[] = [{ folder: top, depth: 0, dotFolder: undefined, outerSkill: undefined }];
  const entered = new Set<string>();
  let isComplete = true;

  for (const place of places) {
    const { folder, depth } = place;
    const { value: entries = [], fault } = folder.list(depth > 0 ? SKILL_FILE : undefined);
    if (fault) reportFault({ problems }, folder, fault);
    const file = skillFileAmong(entries);
    const subfolders = entries.flatMap(({ name, type }) => (type === 'directory' ? name.toLowerCase() : []));
    if (file)
      found.push({
        root,
        file,
        folder,
        depth,
        dotFolder: place.dotFolder,
        outerSkill: place.outerSkill,
        subfolders,
      });
    const outerSkill = place.outerSkill ?? (file?.name === 'SKILL.md' ? file.path : undefined);

    if (depth === 0) entries.sort((left, right) => compareUnits(left.name, right.name));
    for (const entry of entries) {
      if (entry.fault && depth === 0 && entry !== file) reportFault({ problems }, entry, entry.fault);
      if (entry.type !== 'directory' || entry.name === '.git') continue;
      const dotFolder = place.dotFolder ?? (entry.name.startsWith('.') ? entry.name : undefined);
      // A folder is entered once for each kind of way to it, since an agent may refuse one way and take another.
      const way = `${dotFolder ? 1 : 0}${outerSkill ? 1 : 0}${entry.real}`;
      const leadsBack = entry.isLink && isWithin(entry.real, folder.real) && isWithin(top.real, entry.real);
      if (leadsBack || entered.has(way)) continue;
      entered.add(way);
      if (places.length >= MAX_FOLDERS || depth >= MAX_DEPTH) isComplete = false;
      else places.push({ folder: entry, depth: depth + 1, dotFolder, outerSkill });
    }
  }
  if (!isComplete) {
    const message = `Skillscope searches at most ${count(MAX_FOLDERS)} folders and ${MAX_DEPTH} levels here, so skills may be missing.`;
    problems.push({ severity: 'note', file: top.path, message, isGap: true });
  }
  found.sort((left, right) => compareUnits(left.folder.path, right.folder.path));
  return { open, found, problems };
}

/** A name in another letter case is returned too, so that the user learns why it does not load. */
function skillFileAmong(entries: Entry[]): Entry | undefined {
  const files = entries.filter(({ name, type }) => type !== 'directory' && SKILL_FILE.test(name));
  return files.find(({ name }) => name === 'SKILL.md') ?? files[0];
}
