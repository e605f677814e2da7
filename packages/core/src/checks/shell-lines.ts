// Claude Code runs the shell lines of a body first. If one is refused or fails, Claude gets nothing of the skill.
import { findInjections, shellStoppedBy } from '../agents/claude-code/invocation/injections.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import { MAX_COMMAND_BYTES } from '../agents/claude-code/version.ts';
import type { Format, Open } from '../base/entry.ts';
import { baseName, isMarkdown } from '../base/paths.ts';
import { decode } from '../base/text.ts';
import type { Skill } from '../model/inventory.ts';
import type { Holder } from '../reports/conflicts.ts';
import type { LookUp } from '../reports/look-up.ts';
import { type Explanation, say } from '../reports/reasons/explanation.ts';
import type { Why } from '../reports/why.ts';
import { type Document, documentOf } from '../skill-file/document.ts';
import { approvalsIn, denyRulesOf } from './trust/all-deny-rules.ts';
import { coversCommand, grantsIn, mayCoverProgram } from './trust/permissions.ts';

/** Claude Code runs many commands that only read without asking. These run other code, so it never does. */
const NEEDS_APPROVAL =
  /^((ba|z)?sh|node|deno|bunx?|npx|python[\d.]*|uvx?|ruby|perl|php|make|curl|wget|\S*\/[\w-]+(\.(sh|py|[cm]?js|ts|rb))|\/bin\/(ba)?sh)$/;
const PACKAGE_SCRIPT = /^(npm|pnpm|yarn) (run|test|exec)\b/;
/** Quoted text, an escape, a comment, or all that follows the start of a here-document. */
const NOT_SYNTAX = /"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\\[\s\S]|(?<!\S)#.*|<<[\s\S]*/g;

const DOCUMENT: Format<Document> = { maxBytes: MAX_COMMAND_BYTES, parse: (bytes) => documentOf(decode(bytes)) };

export const ALLOW_THE_LINE =
  'If you trust the command, add Bash(COMMAND) to allowed-tools in the front matter, with the command as it is written and * in place of $ARGUMENTS. If the line is only an example, take out its !.';

/** The programs of a shell line that surely need approval. Quoted text with a blank in it is never a program. */
function programsToApprove(line: string): string[] {
  const unquoted = line.replace(NOT_SYNTAX, (text) => (/^["'][^\s;&|]*$/.test(text) ? text.slice(1, -1) : '_'));
  return unquoted.split(/[;&|\n]/).flatMap((part) => {
    const [program = '', first = ''] = part.trim().split(/\s+/, 2);
    const onlyTells = /^(--version|--help|-[vVh])$/.test(first);
    return !onlyTells && (NEEDS_APPROVAL.test(program) || PACKAGE_SCRIPT.test(part.trim())) ? baseName(program) : [];
  });
}

const bashLinesOf = ({ body, fields }: Document): ReturnType<typeof findInjections> =>
  fields.shell === 'powershell' ? [] : findInjections(body);

/** The programs that need approval and that the file's own `allowed-tools` does not give. Each is a `subject`. */
export function ungrantedPrograms(document: Document): { line: number; message: string; subject: string }[] {
  const grants = grantsIn(document.fields['allowed-tools']);
  return bashLinesOf(document).flatMap(({ command, start }) =>
    [...new Set(programsToApprove(command))]
      .filter((program) => !grants.some((grant) => mayCoverProgram(grant, program)))
      .map((program) => ({
        line: document.lineInBody(start),
        message: `This line runs ${program}, which neither allowed-tools nor your settings allow, so the skill stops with a failed permission check.`,
        subject: program,
      })),
  );
}

export function settingsMayAllow(program: string, open: Open, snapshot: Snapshot): boolean {
  const { allowed, approvesAll } = approvalsIn(open, snapshot);
  return approvesAll || allowed.some((rule) => mayCoverProgram(rule, program));
}

/** The first line that a `deny` or an `ask` rule covers. Both outrank every grant, and Claude Code does not ask here. */
function refusalByRule(document: Document, open: Open, snapshot: Snapshot): Explanation | undefined {
  const kinds = approvalsIn(open, snapshot).approvesAll ? (['deny'] as const) : (['deny', 'ask'] as const);
  for (const kind of kinds) {
    const rules = denyRulesOf(open, snapshot, kind);
    for (const { command, start } of bashLinesOf(document)) {
      const rule = rules().find(({ value }) => coversCommand(value, 'Bash', command));
      if (!rule) continue;
      const cause = `A rule in permissions.${kind} covers the shell command on line ${document.lineInBody(start)}, so the skill stops with a failed permission check.`;
      return { ...say('bad', cause, 'Narrow that rule, or take the line out of the skill.'), file: rule.file };
    }
  }
  return undefined;
}

function missingApproval(document: Document, open: Open, snapshot: Snapshot): Explanation | undefined {
  const found = ungrantedPrograms(document).find(({ subject }) => !settingsMayAllow(subject, open, snapshot));
  const next = `${ALLOW_THE_LINE} Skillscope cannot see what a running session allows, or a flag such as --permission-mode.`;
  return found && { ...say('bad', found.message, next), line: found.line };
}

export interface ShellVerdict extends Explanation {
  /** The id of the copy. */
  id: string;
  /** Never "runs", since only running a command shows that it succeeds. */
  outcome: 'stops' | 'unknown';
}

function shellVerdictOf(skill: Skill, open: Open, snapshot: Snapshot): ShellVerdict | undefined {
  if (skill.file === null || skill.status === 'not-loaded' || shellStoppedBy(skill, snapshot.settings))
    return undefined;
  const entry = open(skill.file);
  // The verdict quotes the text, and a link could lead to any of the user's files.
  const document = isMarkdown(entry.real) ? entry.read(DOCUMENT).value : undefined;
  const [first] = findInjections(document?.body ?? '');
  if (!document || !first) return undefined;
  const stop = refusalByRule(document, open, snapshot) ?? missingApproval(document, open, snapshot);
  if (stop) return { id: skill.id, outcome: 'stops', ...stop };
  const doubt = say(
    'info',
    'It stops if one of its shell lines fails or needs approval. Skillscope runs none, so it cannot tell.',
    'If it stops, Claude Code’s error names the command.',
  );
  return { id: skill.id, outcome: 'unknown', ...doubt, line: document.lineInBody(first.start) };
}

const stops = (shell: ShellVerdict[], id: string | null | undefined): boolean =>
  shell.some((verdict) => verdict.id === id && verdict.outcome === 'stops');

/** Reads the bodies of these copies, so it is for one name and never for a list. */
export function judgeShellLines(
  { copies, holders }: Pick<Why, 'copies' | 'holders'>,
  open: Open,
  snapshot: Snapshot,
): { shell: ShellVerdict[]; holders: Holder[] } {
  const shell = copies.flatMap((skill) => shellVerdictOf(skill, open, snapshot) ?? []);
  const inUse = new Set<string | null>(
    copies.flatMap((copy) => (copy.runsWhenTyped || copy.runsWhenCalled ? copy.id : [])),
  );
  return {
    shell,
    holders: holders.map((holder) =>
      !holder.loses && inUse.has(holder.id) && stops(shell, holder.id)
        ? { ...holder, role: { text: 'Stops', tone: 'bad' } }
        : holder,
    ),
  };
}

export type WithShell<Answer extends Why = Why> = Answer & { shell: ShellVerdict[] };

/** Corrects an answer, which comes from the front matter alone, by what the shell lines do. */
export function withShellLines<Answer extends Why>(answer: Answer, open: Open, snapshot: Snapshot): WithShell<Answer> {
  const judged = judgeShellLines(answer, open, snapshot);
  const unlessStopped = (skill: Skill | undefined): Skill | undefined =>
    stops(judged.shell, skill?.id) ? undefined : skill;
  return {
    ...answer,
    ...judged,
    runs: { user: unlessStopped(answer.runs.user), model: unlessStopped(answer.runs.model) },
  };
}

/** The same for a looked-up name and for each other form of it. */
export const lookUpWithShellLines = (answer: LookUp, open: Open, snapshot: Snapshot): JudgedLookUp => ({
  ...withShellLines(answer, open, snapshot),
  matches: answer.matches.map((match) => withShellLines(match, open, snapshot)),
});

export type JudgedLookUp = WithShell<Omit<LookUp, 'matches'>> & { matches: WithShell[] };
