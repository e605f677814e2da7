import { Refusal } from '../base/refusal.ts';
import { decode, decodeExactly } from '../base/text.ts';
import type { FileContents } from '../model/change.ts';
import { setField } from '../skill-file/set-field.ts';
import { readHead } from '../skill-file/skill-head.ts';

/** A skill keeps the name that its lock entry and its folder have, so a rename is no edit and never collides. */
export function withName(files: FileContents, name: string): FileContents {
  const file = files.get('SKILL.md');
  const text = file && decodeExactly(file.bytes);
  if (!file || text === undefined || readHead(decode(file.bytes)).name?.trim() === name) return files;
  try {
    return new Map(files).set('SKILL.md', { ...file, bytes: new TextEncoder().encode(setField(text, 'name', name)) });
  } catch (error) {
    if (error instanceof Refusal) return files;
    throw error;
  }
}
