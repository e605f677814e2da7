// A skill often names its own folder, as in `bash .claude/skills/deploy/ship.sh`. Such paths must follow a move.
import { type Entry, isUnreadable } from '../../base/entry.ts';
import { nameList } from '../../base/format.ts';
import { mayHoldSecrets } from '../../base/mask.ts';
import { type Bases, meaningsOf, mentionFinder, type PathMention } from '../../base/path-mentions.ts';
import { baseName, folderAndName, parentOf, relativeInside } from '../../base/paths.ts';
import { applySplices, type Splice } from '../../base/splices.ts';
import { lineAt, TEXT_FILE } from '../../base/text.ts';
import { walk } from '../../base/walk.ts';
import type { Move, Note, WriteText } from '../../model/change.ts';
import type { Skill } from '../../model/inventory.ts';
import type { Scope } from '../../model/scopes.ts';
import { storedLocationOf } from '../guard.ts';
import type { Planner } from '../planner.ts';
import { EXACT_TEXT, exactText, writeText } from '../write-text.ts';
import { itemPathOf } from './content.ts';
import { spellInNewScope, withNewEnd } from './new-paths.ts';
import { basesOf, directoryOf } from './path-bases.ts';

const MAX_LINES_NAMED = 10;

export interface Relocation {
  type: Move['type'];
  skill: Pick<Skill, 'name' | 'scope' | 'plugin'> & { file: string };
  /** The folder or file that moves, at its real location. */
  item: Entry;
  /** A link to the item that moves with it, so that paths through the link mean the item too. */
  link?: { from: string; to: string };
  /** Where an item that comes from the archive used to be. */
  formerPlace?: string;
  to: string;
  /** The scope that the skill enters, if it leaves its own. */
  scope?: Scope;
  /** A further edit to the skill's own file. */
  editSkillFile?: ((text: string) => string) | undefined;
}

/** One file of the skill, with the paths in it that mean the skill and those that might. */
interface Mentions {
  file: Entry;
  /** The file's path below the item, with a leading slash, or empty if it is the item. */
  below: string;
  text: string;
  isEditable: boolean;
  certain: PathMention[];
  uncertain: PathMention[];
}

/** Plans the edits that keep the skill's paths to itself working, and names the paths that it cannot rewrite. */
export function rewriteOwnPaths(planner: Planner, relocation: Relocation): { edits: WriteText[]; notes: Note[] } {
  const { type, skill, to, formerPlace, editSkillFile } = relocation;
  const skillFile = planner.open(skill.file).real;
  const edits: WriteText[] = [];
  const left: string[] = [];
  for (const mentions of findOwnPaths(planner, relocation)) {
    const { file, below, text, isEditable, certain, uncertain } = mentions;
    const splices = certain.flatMap((mention) => spliceFor(planner, relocation, mentions, mention));
    for (const { offset } of [...uncertain, ...(isEditable ? [] : splices)].slice(0, MAX_LINES_NAMED))
      left.push(`${below.slice(1) || file.name}:${lineAt(text, offset)}`);

    const rewritten = isEditable ? applySplices(text, splices) : text;
    const edit = file.path === skillFile ? editSkillFile : undefined;
    // This refuses a file that is not UTF-8.
    const before = edit ? exactText(file) : text;
    edits.push(
      ...writeText(type === 'copy' || formerPlace ? to + below : file.path, before, edit?.(rewritten) ?? rewritten),
    );
  }
  const text = `Paths that may mean the old place of ${skill.name} stay as they are. Check ${nameList([...new Set(left)])}.`;
  const unread = [...walk(relocation.item)].filter(({ entry }) => isUnreadable(entry)).map(({ path }) => path);
  const notes = [
    ...(left.length > 0 ? [{ text }] : []),
    ...(unread.length > 0 ? [{ text: `${nameList(unread)} could not be searched for paths to the old place.` }] : []),
  ];
  return { edits, notes };
}

/** Whether any file of the skill names the skill's own place. */
export const namesOwnPlace = (planner: Planner, skill: Skill & { file: string }, item: Entry): boolean =>
  findOwnPaths(planner, { type: 'move', skill, item, to: item.path }).some(({ certain }) =>
    certain.some(({ rest }) => !/^\/?\.\.\//.test(rest)),
  );

function findOwnPaths(
  planner: Planner,
  { type, skill, item, formerPlace: place = item.path, to, link }: Relocation,
): Mentions[] {
  const { open, inventory } = planner;
  const { snapshot } = inventory;
  const usualPath = item.type === 'directory' ? itemPathOf(inventory, skill.file) : skill.file;
  const find = mentionFinder([place, usualPath]);
  const surroundings = {
    projects: projectsOf(planner, skill.scope, usualPath),
    skillFolder: item.type === 'directory' ? place : undefined,
    pluginRoot: snapshot.plugins.find(({ key }) => key === skill.plugin)?.root,
  };
  // A link to the skill follows a move, so a path through it keeps working. A copy must not depend on it.
  const isItem = (path: string): boolean =>
    [place, link?.from].includes(type === 'copy' ? open(path).real : storedLocationOf(open, path));
  const isOtherCopy = (path: string): boolean => open(path).type !== 'missing' || storedLocationOf(open, path) === to;

  const inner = item.type === 'directory' ? [...walk(item)] : [];
  return [{ entry: item, path: '' }, ...inner].flatMap(({ entry: file, path }) => {
    const text = mayHoldSecrets(file) ? undefined : (file.read(EXACT_TEXT).value ?? file.read(TEXT_FILE).value);
    if (text === undefined) return [];
    const below = path && `/${path}`;
    const bases = basesOf(snapshot, place + below, surroundings);
    const [certain, uncertain]: [PathMention[], PathMention[]] = [[], []];
    for (const mention of text.includes('\0') ? [] : find(text)) {
      const meanings = meaningsOf(mention, bases);
      if (meanings.some(isItem)) certain.push(mention);
      else if (folderAndName(mention.rest) === folderAndName(usualPath) && !meanings.some(isOtherCopy))
        uncertain.push(mention);
    }
    // The target of a link is never edited, since it does not move and others may use it.
    const isEditable = !item.isLink && !file.isLink && file.read(EXACT_TEXT).value !== undefined;
    return { file, below, text, isEditable, certain, uncertain };
  });
}

/** In a personal or a plugin's skill, a path from the project's folder means another copy. */
const projectsOf = ({ inventory }: Planner, scope: Scope, path: string): string[] =>
  ['project', 'nested', 'added'].includes(scope)
    ? [directoryOf(path), inventory.snapshot.project].flatMap((folder) => folder ?? [])
    : [];

function spliceFor(planner: Planner, relocation: Relocation, file: Mentions, mention: PathMention): Splice[] {
  const { open, inventory } = planner;
  const { skill, item, formerPlace: from = item.path, to, scope = skill.scope } = relocation;
  const newFile = to + file.below;
  const bases: Bases = basesOf(inventory.snapshot, newFile, {
    projects: projectsOf(planner, scope, directoryOf(to) ? to : skill.file),
    skillFolder: item.type === 'directory' ? to : parentOf(to),
  });
  // Within a scope, the author's way of writing the path stays, and only its end changes.
  const ends: [string, string][] = [
    [baseName(from), baseName(to)],
    ...(scope === skill.scope ? [differingEnds(from, to)] : []),
  ];
  const kept = ends
    .flatMap(([oldEnd, newEnd]) => withNewEnd(mention, oldEnd, newEnd) ?? [])
    .find((candidate) =>
      meaningsOf(candidate, bases).some((path) => [to, relocation.link?.to].includes(storedLocationOf(open, path))),
    );
  const context = { file: newFile, text: file.text, isSkillFile: /^(\/skill\.md)?$/i.test(file.below) };
  const inserted = kept?.text ?? spellInNewScope(planner, mention, to, scope, context);
  return inserted === mention.text ? [] : [{ offset: mention.offset, removed: mention.text, inserted }];
}

/** Returns both paths from the last folder that they share. */
function differingEnds(from: string, to: string, folder = parentOf(from)): [string, string] {
  const newEnd = relativeInside(folder, to);
  if (newEnd === undefined && folder !== parentOf(folder)) return differingEnds(from, to, parentOf(folder));
  return [relativeInside(folder, from) ?? from, newEnd ?? to];
}
