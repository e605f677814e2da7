// Codex shortens each skills folder in its list to `r0`, `r1` and so on, and explains them in a table above the list.
import type { AgentSkill } from '../../model/other-agent.ts';
import { bytesOf, tokensOf } from './tokens.ts';

/** The bytes by which the words around a list with a table are shorter than those around one without. */
const SHORTER_INTRODUCTION = 142;

export interface Located {
  skill: AgentSkill;
  /** The skills folder, and the path from there on. */
  root: string;
  rest: string;
}

/** How a list names its files. */
export interface Paths {
  pathOf(located: Located): string;
  /** What the table takes from the budget. */
  tokens: number;
}

export const WHOLE_PATHS: Paths = { pathOf: ({ root, rest }) => root + rest, tokens: 0 };

/** Only a folder with a listed skill gets an alias. `roots` is in the order of the table. */
export function aliasesOf(listed: Located[], roots: string[]): Paths {
  const inUse = new Set(listed.map(({ root }) => root));
  const aliases = new Map(roots.filter((root) => inUse.has(root)).map((root, index) => [root, `r${index}`]));
  const table = [...aliases].map(([root, alias]) => `- \`${alias}\` = \`${root}\`\n`).join('');
  return {
    pathOf: ({ root, rest }) => aliases.get(root) + rest,
    tokens: tokensOf(Math.max(bytesOf(table) - SHORTER_INTRODUCTION, 0)),
  };
}
