import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import type { Subagent } from '../../agents/claude-code/snapshot/subagents.ts';
import type { Open } from '../../base/entry.ts';
import type { Label } from '../../base/format.ts';
import { parentOf } from '../../base/paths.ts';
import type { Intent } from '../../model/intent.ts';
import type { Skill } from '../../model/inventory.ts';
import type { PredictedAgent } from '../../reports/agents/predicted-agent.ts';
import type { Document } from '../../skill-file/document.ts';
import type { Config } from './config.ts';

/** Only an error fails `skillscope check`, or with `--strict` a warning too. */
export type Severity = 'error' | 'warning' | 'advice' | 'portability';

export interface Setup {
  inventory: Inventory;
  /** Files read through this are cached and watched. */
  open: Open;
  /** Reads whole files and trees without caching or watching them. */
  openUncached: Open;
  /** The agents besides Claude Code that the user has, or has asked about. */
  agents: PredictedAgent[];
  subagents: Subagent[];
  config: Config | undefined;
}

/** One place where a rule fires. */
export interface Violation {
  line?: number | undefined;
  message: string;
  /** What the message is about, such as a key or a path, for the rule's own later use. */
  subject?: string;
  /** What the author meant to write, for the fix. */
  meant?: string | undefined;
  /** A text length for `applies` to check, because the limit depends on the setup. */
  characters?: number;
}

export interface SetupViolation extends Violation {
  file: string;
  skill?: Skill | undefined;
  fix?: { label: string; intent: Intent } | undefined;
}

/** A new text for the skill's file, a new place for it, a new file beside it, or an ordinary change. */
export type Fix = {
  label: string;
  /** The author may have meant something else, so `check --fix` leaves it to them. */
  isChoice?: boolean;
} & (
  | { rewrite(text: string): string }
  | { moveTo: string; isWholeFolder?: boolean }
  | { create: string; text: string }
  | { intent: Intent }
);

export interface Rule {
  id: string;
  severity: Severity;
  title: string;
  /** Why it matters and what to do, as the screen and the manual say it. */
  explanation: string;
  /** The step that removes a finding, for a rule whose messages do not end in one. */
  next?: string;
  /** Findings for which this gives the same text have one cause. Without it, their messages must be the same. */
  causeOf?(finding: { subject: string; message: string }): string;
  /** Whether it also looks at a copy that does not load. */
  judgesUnloaded?: boolean;
  /** Finds violations from what the inventory already knows about a copy. */
  inSkill?(skill: Skill & { file: string }, setup: Setup): Violation[];
  /**
   * Finds violations in a file's text. Results are cached until the file changes, so they must depend on nothing else.
   */
  inText?(document: Document): Violation[];
  /** Whether a violation from `inText` applies, given the rest of the setup. */
  applies?(violation: Violation, skill: Skill & { file: string }, setup: Setup): boolean;
  /** Finds violations that do not belong to one skill's file. */
  inSetup?(setup: Setup): SetupViolation[];
  /** Returns a fix only if it is safe to apply automatically. */
  fixFor?(violation: Violation, skill: Skill & { file: string }, setup: Setup): Fix | undefined;
}

/** Errors and warnings are shown by default. Other severities are shown on request. */
export const isErrorOrWarning = (severity: Severity): boolean => severity === 'error' || severity === 'warning';

export const SEVERITY_LABELS: Record<Severity, Label> = {
  error: { text: 'Error', tone: 'bad' },
  warning: { text: 'Warning', tone: 'warn' },
  advice: { text: 'Advice', tone: 'info' },
  portability: { text: 'Portability', tone: 'quiet' },
};

/** The folder that a skill's file comes in: a plugin, a `.claude`, or a plain folder of skills. Null for other files. */
export function packOf(file: string): string | null {
  const holder = /^(.+)\/(?:skills|commands)\//.exec(file)?.[1];
  return holder ?? (/\/skill\.md$/i.test(file) ? parentOf(parentOf(file)) : null);
}
