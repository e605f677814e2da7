// Fits Codex's list into its budget.
import type { Located, Paths } from './aliases.ts';
import type { CodexSettings } from './settings.ts';
import { bytesOf, tokensOf } from './tokens.ts';

export const MAX_DESCRIPTION = 1024;

export interface Listed extends Located {
  /** Text of the same size as a bundled skill's description. */
  standIn?: string;
}

interface Line extends Listed {
  /** As the model gets it. */
  path: string;
  /** The bytes of the line and its line break, with as much of the description as it has been given. */
  bytes: number;
  characters: string[];
  given: number;
}

export const lineText = ({ skill }: Listed, path: string, description: string | null): string =>
  `- ${skill.name}: ${description ? `${description} ` : ''}(file: ${path})`;

interface Fitted {
  lines: Line[];
  used: number;
}

/** As many lines as fit, and then, if all do, as much of their descriptions. */
export function fit(
  listed: Listed[],
  paths: Paths,
  limit: number,
  { omitsDescriptions = true }: CodexSettings,
): Fitted {
  const lines: Line[] = [];
  let used = Math.min(paths.tokens, limit);
  for (const one of listed) {
    const path = paths.pathOf(one);
    const bytes = bytesOf(lineText(one, path, '')) + 1;
    if (used + tokensOf(bytes) > limit) continue;
    used += tokensOf(bytes);
    lines.push({ ...one, path, bytes, characters: omitsDescriptions ? [] : charactersOf(one), given: 0 });
  }
  if (lines.length === listed.length) used += growDescriptions(lines, limit - used);
  return { lines, used };
}

/** More skills are better, then more text, then fewer tokens. */
export function isBetter(one: Fitted, other: Fitted): boolean {
  const textOf = ({ lines }: Fitted): number => lines.reduce((sum, { given }) => sum + given, 0);
  return (one.lines.length - other.lines.length || textOf(one) - textOf(other) || other.used - one.used) > 0;
}

/** A description that is too long is cut whatever the budget. */
function charactersOf({ skill, standIn }: Listed): string[] {
  const characters = [...(standIn ?? skill.description ?? '')];
  return characters.length <= MAX_DESCRIPTION ? characters : [...characters.slice(0, MAX_DESCRIPTION - 3), ...'...'];
}

/** Gives each line one more character in turn, while any can be paid for. Returns the tokens spent. */
function growDescriptions(lines: Line[], tokens: number): number {
  let left = tokens;
  const grow = (line: Line): boolean => {
    const next = line.characters[line.given];
    if (next === undefined) return false;
    // The first character brings a space with it.
    const bytes = line.bytes + bytesOf(next) + (line.given === 0 ? 1 : 0);
    const cost = tokensOf(bytes) - tokensOf(line.bytes);
    if (cost > left) return false;
    left -= cost;
    line.bytes = bytes;
    line.given += 1;
    return true;
  };
  for (let growing = lines; growing.length > 0; ) growing = growing.filter(grow);
  return tokens - left;
}
