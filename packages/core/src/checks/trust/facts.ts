import { groupBy } from '../../base/collections.ts';
import type { Label } from '../../base/format.ts';
import { truncate } from '../../base/format.ts';
import { maskSecrets } from './secrets.ts';

/** Each kind of fact, in the order in which it is shown. */
export const FACT_KINDS = {
  unread: { title: 'Not read', meaning: 'Skillscope cannot tell what this holds.' },
  hidden: { title: 'Hidden characters', meaning: 'They are in the file, and an editor may not show them.' },
  grant: {
    title: 'Pre-approves',
    meaning:
      "Claude may use these without asking. A skill's list lasts for the rest of the turn, and restricts nothing.",
  },
  command: {
    title: 'Injected commands',
    meaning: 'They run before Claude reads the body, if your permissions or its own allow them.',
  },
  hook: { title: 'Hooks', meaning: 'They run at each such event, without asking.' },
  helper: { title: 'Helper commands', meaning: 'Claude Code runs them itself, without asking.' },
  mcp: { title: 'MCP servers', meaning: 'They are started or contacted. Those of a project may need approval first.' },
  lsp: { title: 'Language servers', meaning: 'They are started while the plugin is on.' },
  monitor: { title: 'Monitors', meaning: 'They run in the background while the plugin is on.' },
  program: { title: 'On the PATH', meaning: "Claude's shell can call these by their bare names." },
  env: { title: 'Environment', meaning: 'The programs that are started get these variables.' },
  plugin: { title: 'Brings plugins', meaning: 'Once installed, they can run things of their own.' },
  setting: { title: 'Other settings', meaning: 'They loosen a protection, or change what Claude Code starts.' },
  attachment: { title: 'Attaches', meaning: 'Claude gets these files with the body, where they exist.' },
  script: { title: 'Scripts', meaning: 'They run only when a command or a hook calls them.' },
} as const;
export type FactKind = keyof typeof FACT_KINDS;

export interface Fact {
  /** The grant, command or path. This text and the marks are untrusted. */
  text: string;
  /** A name for the fact, such as a hook's event or a server's name. */
  label?: string;
  /** Where it is written, if that is not the item's own file. */
  file?: string | undefined;
  line?: number | undefined;
  marks: Label[];
}

export interface FactGroup {
  kind: FactKind;
  /** The number of facts found, which can exceed `facts.length`. */
  total: number;
  facts: Fact[];
}

/** A fact that is not yet in its group. */
export type Found = Fact & { kind: FactKind };

const MAX_FACTS = 1000;
const MAX_TEXT = 20_000;
const MAX_GROUP_TEXT = 200_000;

/** Their text is a path or a sentence of ours. */
const WITHOUT_SECRETS: FactKind[] = ['hidden', 'program', 'attachment', 'script'];

/** Returns no group if nothing was found. Only displayed items are described, because a file can hold any number. */
export function groupOf<Item>(kind: FactKind, found: Item[], describe: (item: Item) => Fact): FactGroup[] {
  const facts: Fact[] = [];
  let length = 0;
  for (const item of found.slice(0, MAX_FACTS)) {
    const fact = shortened(describe(item));
    facts.push(WITHOUT_SECRETS.includes(kind) ? fact : withoutSecrets(kind, fact));
    length += fact.text.length;
    if (length > MAX_GROUP_TEXT) break;
  }
  return found.length > 0 ? [{ kind, total: found.length, facts }] : [];
}

function withoutSecrets(kind: FactKind, fact: Fact): Fact {
  const [, start, pattern = '', end] = (kind === 'grant' && /^(\w+\()(.*?)((?::?\*)?\))$/s.exec(fact.text)) || [];
  const text = start ? start + maskSecrets(pattern) + end : maskSecrets(fact.text);
  // A mark can quote the rule or the command.
  const marks = text === fact.text ? fact.marks : fact.marks.map((mark) => ({ ...mark, text: maskSecrets(mark.text) }));
  return { ...fact, text, marks };
}

/** Facts with a warning come first, so that a long list cannot bury them. */
export const groupsOf = (found: Found[]): FactGroup[] =>
  found.length === 0
    ? []
    : [...groupBy(found, ({ kind }) => kind)].flatMap(([kind, facts]) =>
        groupOf(
          kind,
          facts.sort((left, right) => Number(hasWarning(right)) - Number(hasWarning(left))),
          ({ kind: _, ...fact }) => fact,
        ),
      );

const KIND_ORDER = Object.keys(FACT_KINDS);

/** One group for each kind, in the order in which they are shown. */
export const mergeGroups = (groups: FactGroup[]): FactGroup[] =>
  groups.length < 2
    ? groups
    : [...groupBy(groups, ({ kind }) => kind)]
        .map(([kind, parts]) => ({
          kind,
          total: parts.reduce((sum, { total }) => sum + total, 0),
          facts: parts.flatMap(({ facts }) => facts),
        }))
        .sort((left, right) => KIND_ORDER.indexOf(left.kind) - KIND_ORDER.indexOf(right.kind));

export const plainFact = (text: string): Fact => ({ text, marks: [] });

export const warning = (text: string): Label => ({ text, tone: 'warn' });
export const hasWarning = ({ marks }: Fact): boolean => marks.some(({ tone }) => tone === 'warn');

const BROAD = 'Broad: ';
export const broadMark = (breadth: string): Label => warning(BROAD + breadth);
export const isBroad = ({ marks }: Fact): boolean => marks.some(({ text }) => text.startsWith(BROAD));

const shortened = (fact: Fact): Fact =>
  fact.text.length > MAX_TEXT
    ? { ...fact, text: truncate(fact.text, MAX_TEXT), marks: [...fact.marks, warning('Cut short')] }
    : fact;

export const TRUST_CAVEAT =
  'These are facts, not a verdict: instructions can mislead too, and scripts are named but not read. Secrets show as …, and your own settings are left out.';
