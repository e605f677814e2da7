import type { Planner, WriteText } from '../changes/change.ts';
import { assertMayWrite } from '../changes/guard.ts';
import { spliceBetween } from '../changes/splices.ts';
import { MAX_COMMAND_BYTES } from '../claude-code.ts';
import type { Entry, Format } from '../files/entry.ts';
import { isMarkdown } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import type { Skill } from '../resolve/inventory.ts';
import { describeFault } from '../wording/faults.ts';

const exactUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Text that is written back as the very bytes it was read from; undefined for a file that is not UTF-8. */
const EXACT_TEXT: Format<string | undefined> = {
  maxBytes: 2 * MAX_COMMAND_BYTES,
  parse(bytes) {
    try {
      return exactUtf8.decode(bytes);
    } catch {
      return undefined;
    }
  },
};

export function exactText(entry: Entry): string {
  const { value, fault } = entry.read(EXACT_TEXT);
  if (fault) throw new Refusal(`Cannot read ${entry.path}: ${describeFault(fault)}.`);
  if (value === undefined)
    throw new Refusal(`${entry.path} is not UTF-8, so an edit would alter other bytes. Save it as UTF-8 first.`);
  return value;
}

/** A link could lead to any file of the user's, so only Markdown is shown or edited. */
export function editableText({ open }: Pick<Planner, 'open'>, file: string): string {
  const entry = open(file);
  if (entry.type === 'file' && !isMarkdown(entry.real)) throw new Refusal(`${entry.real} is not a Markdown file.`);
  return exactText(entry);
}

/** Null stands for no file. */
export function writeText(file: string, before: string | null, after: string | null): WriteText[] {
  if (before === after) return [];
  const splices = [spliceBetween(before ?? '', after ?? '')];
  return [{ type: 'write-text', file, before, splices, removes: after === null }];
}

export function editSkill(
  planner: Planner,
  skill: Skill & { file: string },
  edit: (text: string) => string,
): WriteText[] {
  const { real } = planner.open(skill.file);
  assertMayWrite(planner, { path: skill.file, real, isPersonal: skill.scope === 'personal' });
  const text = editableText(planner, skill.file);
  return writeText(real, text, edit(text));
}
