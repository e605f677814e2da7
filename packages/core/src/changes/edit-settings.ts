import type { KeyEdit, Section } from './change.ts';
import { editReminder } from './edit-hooks.ts';
import { editKeys } from './edit-json.ts';
import type { Splice } from './splices.ts';

export const editSection = (text: string, section: Section, edits: KeyEdit[]): Splice[] =>
  section === 'hooks' ? editReminder(text, edits[0]?.to !== undefined) : editKeys(text, section, edits);
