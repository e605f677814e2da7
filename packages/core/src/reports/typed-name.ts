// People type a skill's name in many forms: `/Lint`, `kit:lint`, `kit@shop:lint`, `Skill(lint)` or `lint/SKILL.md`.
import { lastPartOf } from '../agents/claude-code/names.ts';

export interface TypedName {
  /** With its prefix, in the form that `keyOf` gives. */
  whole: string;
  own: string;
  /** What would name a plugin: the prefix as it was typed, or the whole name if it has none. */
  plugin: string;
  hasPrefix: boolean;
}

/** Ignores letter case, and the difference between blanks, underscores and dashes. */
const keyOf = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

export const withoutEnding = (name: string): string => name.replace(/(\/SKILL\.md|\.md|\.skill|\.zip|\/)$/i, '');

export function parseName(typed: string): TypedName {
  const parts = withoutEnding(typed.replace(/^skill\((.*)\)$/i, '$1')).split(/[:/]/);
  const keys = parts.map((part) => keyOf(part.replace(/@.*/, '')));
  return { whole: keys.join(':'), own: keys.at(-1) ?? '', plugin: parts[0] ?? '', hasPrefix: parts.length > 1 };
}

/** Returns the items that the whole name means. Only if there is none does the name without its prefix count. */
export function bestMatches<Item>(
  items: Item[],
  { whole, own, hasPrefix }: TypedName,
  namesOf: (item: Item) => (string | undefined)[],
): Item[] {
  const having = (isWanted: (key: string) => boolean): Item[] =>
    items.filter((item) => namesOf(item).some((name) => name && isWanted(keyOf(name))));
  const exact = hasPrefix ? having((key) => key === whole) : [];
  if (exact.length > 0) return exact;
  // Manuals for several agents write `kit:lint`, `kit-lint` and `kit.lint` for one skill.
  const dashed = (key: string): string => key.replace(/[:.]/g, '-');
  return having((key) => dashed(key) === dashed(whole) || lastPartOf(key) === own);
}
