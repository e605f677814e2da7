// How a skill's next version differs from what is installed.

import { plural } from '../../../base/format.ts';
import type { Fact, FactGroup } from '../../../checks/trust/facts.ts';
import { skillTrust } from '../../../checks/trust/skill-trust.ts';
import { readHead } from '../../../skill-file/skill-head.ts';
import { patchOf } from '../../preview/operation-view.ts';
import { writeText } from '../../write-text.ts';
import { type FileContent, type FolderContent, isSameFile, isSameText, textOfFile } from './merge-folders.ts';
import type { UpdateInputs, UpdateTarget } from './targets.ts';
import { skillTextOf } from './versions.ts';

export interface FileDifference {
  path: string;
  change: 'added' | 'changed' | 'removed';
  /** Says what `lines` cannot, such as a change of mode. */
  note: string | null;
  /** Each starts with `+`, `-` or a space, or is `Line N`. */
  lines: string[];
}

export interface Differences {
  /** Set if the text by which Claude chooses the skill changes. */
  description: { before: string; after: string } | null;
  /** What it can run or is allowed afterwards, and could not before. */
  newRights: FactGroup[];
  files: FileDifference[];
}

const MAX_LINES = 400;
/** These make a skill's folder a plugin that runs things of its own. */
const PLUGIN_PART =
  /^(\.claude-plugin\/|(hooks|monitors|agents|commands|skills|bin)\/|\.(mcp|lsp)\.json$|settings\.json$)/;

export function differencesOf(
  { open, inventory }: UpdateInputs,
  { skill }: UpdateTarget,
  { mine, after }: Record<'mine' | 'after', FolderContent>,
): Differences {
  const files = [...new Set(['SKILL.md', ...[...after.keys(), ...mine.keys()].sort()])].flatMap(
    (path) => fileDifference(path, mine.get(path), after.get(path)) ?? [],
  );
  const written = files.filter(({ change }) => change !== 'removed').map(({ path }) => path);
  const rightsOf = (version: FolderContent, paths: string[]): FactGroup[] => {
    const contents = { text: skillTextOf(version), files: paths.map((path) => ({ path })), isCut: false };
    return skillTrust(open, inventory.snapshot, skill, contents).groups;
  };
  // A script that changes counts as new.
  const known = new Set(rightsOf(mine, []).flatMap(({ kind, facts }) => facts.map((fact) => keyOf(kind, fact))));
  const gained = rightsOf(after, written).map(({ kind, total, facts }): FactGroup => {
    const fresh = facts.filter((fact) => !known.has(keyOf(kind, fact)));
    return { kind, total: total - facts.length + fresh.length, facts: fresh };
  });
  const pluginParts = after.has('.claude-plugin/plugin.json') ? written.filter((path) => PLUGIN_PART.test(path)) : [];
  const asPlugin: FactGroup = {
    kind: 'plugin',
    total: pluginParts.length,
    facts: pluginParts.map((text) => ({ text, marks: [{ text: 'The skill is also a plugin', tone: 'warn' }] })),
  };
  const [before, next] = [listedTextOf(mine), listedTextOf(after)];
  return {
    description: before === next ? null : { before, after: next },
    newRights: [...gained, asPlugin].filter(({ total }) => total > 0),
    files,
  };
}

/** A command that was asked about and is now pre-approved has other marks. */
const keyOf = (kind: string, { label, text, marks }: Fact): string => JSON.stringify([kind, label, text, marks]);

function listedTextOf(files: FolderContent): string {
  const { description, whenToUse } = readHead(skillTextOf(files));
  return whenToUse ? `${description} - ${whenToUse}` : description;
}

export function fileDifference(path: string, old?: FileContent, file?: FileContent): FileDifference | undefined {
  // The text of a removed file is not shown, since it may be the user's own and hold secrets.
  if (!file) return old && { path, change: 'removed', note: null, lines: [] };
  if (old && isSameFile(old, file)) return undefined;

  const mode =
    file.isExecutable !== (old?.isExecutable ?? false) && (file.isExecutable ? 'executable' : 'not executable');
  const { lines, note } =
    old && isSameText(old, file) ? { lines: [], note: !mode && 'other line ends' } : linesOf(path, old, file);
  return { path, change: old ? 'changed' : 'added', note: [mode, note].filter(Boolean).join(', ') || null, lines };
}

function linesOf(path: string, old: FileContent | undefined, file: FileContent): { lines: string[]; note?: string } {
  const [before, text] = [old ? textOfFile(old) : '', textOfFile(file)].map((one) => one?.replaceAll('\r\n', '\n'));
  if (before === undefined || text === undefined)
    return { lines: [], note: `not shown as text, ${plural(file.bytes.length, 'byte')}` };
  const [edit] = writeText(path, before, text);
  const hunks = edit ? patchOf(edit)?.hunks : [];
  if (!hunks) return { lines: [], note: 'too many lines change to show them' };
  const lines = hunks.flatMap(({ oldStart, lines }) => [
    `Line ${Math.max(1, oldStart)}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
  const more = lines.length - MAX_LINES;
  return { lines: lines.slice(0, MAX_LINES), ...(more > 0 && { note: `${plural(more, 'more line')} not shown` }) };
}
