import { structuredPatch } from 'diff';
import { SWITCH_FORMATS } from '../../agents/switching/edit-switches.ts';
import { plural } from '../../base/format.ts';
import { isMarkdown, isWithin } from '../../base/paths.ts';
import { applySplices } from '../../base/splices.ts';
import type { EditLock, Operation, OperationView, WriteText } from '../../model/change.ts';

export type Patch = ReturnType<typeof structuredPatch>;

const MAX_EDIT_LENGTH = 2000;
const MAX_LINES_SHOWN = 400;

/** Returns undefined for a settings file, and for a rewrite so large that the diff would be slow. */
export function patchOf({ file, before, splices, described }: WriteText): Patch | undefined {
  if (described) return undefined;
  const text = before ?? '';
  const withContext = (context: number): Patch | undefined =>
    structuredPatch('', '', text, applySplices(text, splices), '', '', { context, maxEditLength: MAX_EDIT_LENGTH });
  // The other lines of a script or a .env file may hold secrets, and a replaced line is found again without them.
  const bare = isMarkdown(file) ? undefined : withContext(0);
  return bare?.hunks.every(({ oldLines, newLines }) => oldLines === newLines) ? bare : withContext(2);
}

export function viewOf(operation: Operation): OperationView {
  if (operation.type === 'set-keys') {
    const { type, file, section, edits } = operation;
    return { type, file, section, edits };
  }
  if (operation.type === 'set-switches')
    return { type: 'edit', file: operation.file, lines: operation.edits.map(SWITCH_FORMATS[operation.agent].describe) };
  if (operation.type === 'install')
    return { type: 'create', file: operation.file, lines: [`A folder with ${plural(operation.files.size, 'file')}`] };
  if (operation.type === 'link')
    return { type: 'create', file: operation.file, lines: [`A link to ${operation.target}`] };
  if (operation.type === 'edit-lock') return { type: 'edit', file: operation.file, lines: lockLines(operation) };
  if (operation.type !== 'write-text') return operation;
  const { file, before, removes, described } = operation;
  const hunks = patchOf(operation)?.hunks.flatMap(({ oldStart, lines }) => [
    `Line ${Math.max(1, oldStart)}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
  const lines = (described ?? hunks ?? ['Most lines change'])
    .slice(0, MAX_LINES_SHOWN)
    .map((line) => line.replace(/\r$/, ''));
  return { type: removes ? 'remove' : before === null ? 'create' : 'edit', file, lines };
}

/** Only names are shown, because an entry that another tool wrote may hold a credential. */
const lockLines = ({ edits }: EditLock): string[] =>
  edits.slice(0, MAX_LINES_SHOWN).map(({ key, from, to }) => `${to ? (from ? 'Changes' : 'Adds') : 'Removes'} ${key}`);

export const pathsOf = (operation: Operation | OperationView): string[] =>
  'file' in operation ? [operation.file] : [operation.from, operation.to];

/** Returns the paths outside the data directory. An operation with none is internal and is not shown. */
export const usersPathsOf = (operation: OperationView, dataDir: string): string[] =>
  pathsOf(operation).filter((path) => !isWithin(dataDir, path));
