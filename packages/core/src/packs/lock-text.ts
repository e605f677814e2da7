// Edits the text of a lock file entry by entry.
import { editKeys, type KeyEdit, rootOf, styleOf } from '../base/edit-json.ts';
import { isRecord, parseJson, recordOf } from '../base/json.ts';
import { applySplices } from '../base/splices.ts';
import type { OwnScope } from '../model/scopes.ts';
import { LOCK_FORMATS } from './lock-files.ts';

const lockIn = (text: string): Record<string, unknown> => recordOf(parseJson(text.replace(/^\uFEFF/, '')).value);

export const emptyLockText = (scope: OwnScope): string =>
  `${JSON.stringify({ version: LOCK_FORMATS[scope].version, skills: {} }, null, 2)}\n`;

/** Undefined if the text is not that of a lock file. */
export function entriesInLockText(text: string): Map<string, unknown> | undefined {
  const { skills } = lockIn(text);
  return isRecord(skills) ? new Map(Object.entries(skills)) : undefined;
}

/** Whether it holds nothing but its version and empty maps. */
export const isEmptyLockText = (text: string): boolean =>
  Object.entries(lockIn(text)).every(
    ([key, value]) => key === 'version' || (isRecord(value) && Object.keys(value).length === 0),
  );

/** `arrange` puts the names in the order to store. A file that was laid out by hand keeps its layout instead. */
export function editLockText(text: string, edits: KeyEdit[], arrange: (names: string[]) => string[]): string {
  const { lineEnd, indent } = styleOf(text, rootOf(text));
  const print = (value: unknown): string => JSON.stringify(value, null, indent).replaceAll('\n', lineEnd);
  const lock = lockIn(text);
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  if (print(lock) !== text.slice(start, end)) return applySplices(text, editKeys(text, 'skills', edits));

  const entries = new Map(Object.entries(recordOf(lock.skills)));
  for (const { key, to } of edits) entries.set(key, to);
  const skills = Object.fromEntries(arrange([...entries.keys()]).map((name) => [name, entries.get(name)]));
  return text.slice(0, start) + print({ ...lock, skills }) + text.slice(end);
}
