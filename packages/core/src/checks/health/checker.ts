import { filesOf } from '../../agents/claude-code/snapshot/snapshot.ts';
import { readSubagents } from '../../agents/claude-code/snapshot/subagents.ts';
import { MAX_COMMAND_BYTES } from '../../agents/claude-code/version.ts';
import type { Format } from '../../base/entry.ts';
import { isMarkdown } from '../../base/paths.ts';
import { decode } from '../../base/text.ts';
import type { Intent } from '../../model/intent.ts';
import { isChangeable, type Skill } from '../../model/inventory.ts';
import { findReason } from '../../model/reasons.ts';
import { documentOf } from '../../skill-file/document.ts';
import type { SkillHead } from '../../skill-file/skill-head.ts';
import { type Config, readConfig, verdictOf } from './config.ts';
import {
  type Fix,
  isErrorOrWarning,
  type Rule,
  type Setup,
  type SetupViolation,
  type Severity,
  type Violation,
} from './rule.ts';
import { badConfig } from './rules/configuration.ts';
import { RULES } from './rules.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  file: string;
  line: number | null;
  message: string;
  /** Null when the message ends in its next step. */
  next: string | null;
  /** Together with the rule and the file, this identifies the finding even if its line changes. */
  subject: string;
  skill: { id: string; name: string } | null;
  fix: { label: string; intent: Intent } | null;
  /** Whether the finding is about text that the editor can change. */
  isEditable: boolean;
  /** Null unless the config accepts the finding or turns its rule off. */
  silencedBecause: string | null;
}

/** Violations by rule id. */
type TextViolations = Record<string, Violation[]>;

export interface Found {
  rule: Rule;
  violation: Violation;
  skill: Skill & { file: string };
}

const TEXT_VIOLATIONS: Format<TextViolations> = {
  maxBytes: MAX_COMMAND_BYTES,
  parse(bytes) {
    const document = documentOf(decode(bytes));
    const violations: TextViolations = {};
    for (const { id, inText } of RULES) {
      const found = inText?.(document);
      if (found?.length) violations[id] = found;
    }
    // Return a deep copy, because a cached substring would keep the whole text in memory.
    return JSON.parse(JSON.stringify(violations));
  },
};

/** The cache is keyed by `SkillHead`, which is replaced whenever the file changes, so entries are never stale. */
const violationCache = new WeakMap<SkillHead, TextViolations>();

const CONFIGURABLE = RULES.flatMap((rule) => (rule === badConfig ? [] : rule.id));

export interface CheckerOptions {
  /** Only an author gets advice about files that Skillscope cannot change, such as a plugin's. */
  isAuthor?: boolean;
  ignoresConfig?: boolean;
  agents?: Setup['agents'];
}

/** Runs the rules on one inventory. */
export class HealthChecker {
  readonly config: Config | undefined;
  private readonly setup: Setup;
  private readonly isAuthor: boolean;
  private readonly heads: Map<string, SkillHead | undefined>;

  constructor(
    { inventory, open, openUncached }: Omit<Setup, 'agents' | 'subagents' | 'config'>,
    { isAuthor = false, ignoresConfig, agents = [] }: CheckerOptions = {},
  ) {
    this.config = ignoresConfig ? undefined : readConfig(open, inventory.snapshot, CONFIGURABLE);
    this.heads = new Map(filesOf(inventory.snapshot).map(({ path, head }) => [path, head]));
    this.setup = {
      inventory,
      open,
      openUncached,
      agents,
      subagents: readSubagents(open, inventory.snapshot),
      config: this.config,
    };
    this.isAuthor = isAuthor;
  }

  ofSetup(): Finding[] {
    return RULES.flatMap(
      (rule) => rule.inSetup?.(this.setup).map((violation) => this.findingOf(rule, violation)) ?? [],
    );
  }

  ofSkill(copy: Skill): Finding[] {
    return this.violationsOf(copy).map((found) => {
      const { rule, violation, skill } = found;
      const fix = this.fixFor(found);
      const own = { type: 'fix', id: skill.id, rule: rule.id, subject: violation.subject ?? '' } as const;
      const offer = fix && { label: fix.label, intent: 'intent' in fix ? fix.intent : own };
      const isEditable = isChangeable(skill) && skill.status !== 'not-loaded' && !this.heads.get(skill.file)?.isMasked;
      return this.findingOf(rule, { ...violation, file: skill.file, skill, fix: offer }, isEditable);
    });
  }

  fixFor({ rule, violation, skill }: Found): Fix | undefined {
    const isOwn = isChangeable(skill) || (this.isAuthor && skill.scope === 'plugin');
    return isOwn ? rule.fixFor?.(violation, skill, this.setup) : undefined;
  }

  violationsOf(copy: Skill): Found[] {
    if (copy.file === null || findReason(copy.reasons, 'plugin-off')) return [];
    const skill = copy as Skill & { file: string };
    const loads = skill.status !== 'not-loaded';
    const inText = loads ? this.textViolationsOf(skill.file) : {};
    const found: Found[] = [];
    for (const rule of RULES) {
      if (loads ? !this.concerns(rule, skill) : !rule.judgesUnloaded) continue;
      for (const violation of rule.inSkill?.(skill, this.setup) ?? []) found.push({ rule, violation, skill });
      for (const violation of inText[rule.id] ?? [])
        if (rule.applies?.(violation, skill, this.setup) ?? true) found.push({ rule, violation, skill });
    }
    return found;
  }

  findingOf(
    { id, severity, next }: Rule,
    { file, line, message, subject = '', skill, fix }: SetupViolation,
    isEditable = false,
  ): Finding {
    const finding: Finding = {
      rule: id,
      severity,
      file,
      line: line ?? null,
      message,
      next: next ?? null,
      subject,
      skill: skill ? { id: skill.id, name: skill.name } : null,
      fix: fix ?? null,
      isEditable,
      silencedBecause: null,
    };
    return Object.assign(finding, verdictOf(this.config, finding));
  }

  private concerns({ severity }: Rule, skill: Skill): boolean {
    if (isErrorOrWarning(severity)) return true;
    return (this.isAuthor || isChangeable(skill)) && (severity === 'advice' || skill.kind === 'skill');
  }

  private textViolationsOf(file: string): TextViolations {
    const head = this.heads.get(file);
    if (!head) return {};
    let violations = violationCache.get(head);
    if (!violations) {
      const entry = this.setup.openUncached(file);
      // Only Markdown is checked, because messages quote the text and a link could lead to any of the user's files.
      violations = (isMarkdown(entry.real) && entry.read(TEXT_VIOLATIONS).value) || {};
      violationCache.set(head, violations);
    }
    return violations;
  }
}
