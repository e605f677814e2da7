import { describeFault, type Entry, type Format, type Open } from '../../base/entry.ts';
import { recordOf, textOf } from '../../base/json.ts';
import { isWithin, relativeInside } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { decode, TEXT_FILE } from '../../base/text.ts';
import type { Fetched, LeftOut, SourceSkill } from '../../model/pack.ts';
import { replaceHidden } from '../../skill-file/clean-text.ts';
import { readFrontMatter } from '../../skill-file/front-matter.ts';
import { folderNameOf } from '../lock-files.ts';
import { faultOfPath } from './names.ts';
import { faultOfEntry, filesOfSkill, type Seen } from './skill-files.ts';
import { AGENT_FOLDERS, allPlaces, holdsSkill, jsonIn, usualPlaces } from './skill-places.ts';

type Heading = Pick<SourceSkill, 'name' | 'folderName' | 'description' | 'skillPath' | 'folder'>;

const FRONT_MATTER: Format<Record<string, unknown>> = {
  maxBytes: TEXT_FILE.maxBytes,
  parse: (bytes) => readFrontMatter(decode(bytes)).fields,
};

export const skillsIn = (open: Open, fetched: Fetched): SourceSkill[] => searchSource(open, fetched).skills;

/** The skills that a source offers, and each other SKILL.md in it with the reason. */
export function searchSource(open: Open, fetched: Fetched): { skills: SourceSkill[]; passedOver: LeftOut[] } {
  const root = open(fetched.root);
  const { subfolder = '', skill: wanted } = fetched.source.kind === 'git' ? fetched.source : {};
  const top = root.child(subfolder);
  if (top.type !== 'directory' || !isWithin(root.real, top.real))
    throw new Refusal(subfolder ? `The source has no folder ${subfolder}.` : `${root.path} is not a folder.`);

  const installed = new Set(Object.keys(recordOf(jsonIn(root, 'skills-lock.json').skills)).map(folderNameOf));
  const found = new Map<string, Heading>();
  const passedOver = fetched.leftOut.filter(({ path }) => /(^|\/)SKILL\.md$/.test(path));
  const judged = new Set<string>();

  function faultOf({ folderName, skillPath }: Heading): string | undefined {
    const first = found.get(folderName);
    if (first) return `${first.skillPath} has the same name`;
    const isInstalled = installed.has(folderName) && AGENT_FOLDERS.some((path) => isWithin(path, skillPath));
    return isInstalled ? "the source's own lock file says that it comes from elsewhere" : undefined;
  }
  function judge(folders: Entry[], verdict?: (folder: Entry) => string): void {
    for (const folder of folders) {
      const isLink = folder !== top && folder.isLink;
      if (judged.has(folder.real) || (isLink && isWithin(top.real, folder.real))) continue;
      judged.add(folder.real);
      const heading = isLink ? 'its folder is a link' : (verdict?.(folder) ?? headingOf(root, folder, wanted));
      const because = typeof heading === 'string' ? heading : faultOf(heading);
      if (because) passedOver.push({ path: skillPathOf(root, folder), because });
      else if (typeof heading !== 'string') found.set(heading.folderName, heading);
    }
  }
  if (holdsSkill(top)) judge([top]);
  if (found.size === 0) judge(usualPlaces(top));
  const everywhere = allPlaces(top);
  if (found.size === 0 || (wanted && !found.has(folderNameOf(wanted)))) judge(everywhere);
  judge(everywhere, ({ real }) => {
    const holder = [...found.values()].find(({ folder }) => isWithin(folder.real, real));
    return holder
      ? `it is part of the skill ${holder.name}`
      : 'it is not in a usual place, so give its folder as the source';
  });

  const offered = [...found.values()].filter(({ folderName }) => !wanted || folderName === folderNameOf(wanted));
  if (wanted && offered.length === 0) throw new Refusal(`The source has no skill called ${wanted}.`);
  const seen = { count: 0, bytes: 0 };
  return { skills: offered.map((heading) => withFiles(fetched, heading, seen)), passedOver };
}

/** The skill at a lock entry's `skillPath`, which may lie where no search looks. */
export function skillAt(open: Open, fetched: Fetched, skillPath: string): SourceSkill | undefined {
  if (faultOfPath(skillPath)) return undefined;
  const root = open(fetched.root);
  const folder = root.child(skillPath.replace(/(^|\/)SKILL\.md$/, ''));
  const heading = isWithin(root.real, folder.real) ? headingOf(root, folder, true) : '';
  return typeof heading === 'string' ? undefined : withFiles(fetched, heading);
}

const skillPathOf = (root: Entry, folder: Entry): string =>
  relativeInside(root.path, folder.child('SKILL.md').path) ?? '';

/** A string says why the folder is not offered. An internal skill is offered only if it is `wanted`. */
function headingOf(root: Entry, folder: Entry, wanted: string | true | undefined): Heading | string {
  const file = folder.child('SKILL.md');
  const unsafe = faultOfEntry(folder, file);
  if (unsafe) return unsafe;
  const { value: fields, fault } = file.read(FRONT_MATTER);
  if (fault) return describeFault(fault);
  if (Object.keys(fields).length === 0) return 'its front matter is missing or is not valid YAML';
  const [name, description] = [fields.name, fields.description].map((value) =>
    replaceHidden(textOf(value) ?? '', ' ').trim(),
  );
  if (!name || !description) return `its front matter has no ${name ? 'description' : 'name'} that can be read as text`;
  if (recordOf(fields.metadata).internal === true && !wanted) return 'it is marked as internal';
  return { name, folderName: folderNameOf(name), description, skillPath: skillPathOf(root, folder), folder };
}

function withFiles(fetched: Fetched, heading: Heading, seen?: Seen): SourceSkill {
  const { files, leftOut } = filesOfSkill(heading.folder, seen);
  const prefix = heading.skillPath.slice(0, -'SKILL.md'.length);
  const notUnpacked = fetched.leftOut
    .filter(({ path }) => path.startsWith(prefix))
    .map(({ path, because }) => ({ path: path.slice(prefix.length), because }));
  return { ...heading, files, leftOut: [...leftOut, ...notUnpacked] };
}
