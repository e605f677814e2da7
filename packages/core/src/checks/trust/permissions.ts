import { matchesGlob } from '../../agents/claude-code/settings/deny-rules.ts';
import { startsNarrowCommand, writingCommandIn } from './narrow-commands.ts';

const SHELL_TOOLS = /^(Bash|PowerShell|Monitor)$/;
const WRITING_TOOLS = /^(Write|Edit|MultiEdit|NotebookEdit)$/;
/** These read, keep notes, or start work that needs permissions of its own. */
const NARROW_TOOLS = new Set(
  `Agent AskUserQuestion BashOutput EnterPlanMode ExitPlanMode Glob Grep KillBash KillShell LS LSP ListMcpResourcesTool
  NotebookRead Read ReadMcpResourceTool Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoRead
  TodoWrite ToolSearch WebSearch`.split(/\s+/),
);
/** Without arguments, these run what a pipe hands them. */
const RUNS_ITS_INPUT = /^(\S*\/)?((ba|da|k|z)?sh|python[\d.]*|node|ruby|perl|php|pwsh)( -s?)?$/;
/** A command without these characters is one program with arguments, so it can be matched without a shell parser. */
const SHELL_SYNTAX = /[\n;&|<>$`\\(){}#]/;

/** Parses `allowed-tools`, which is a list or a string separated by commas and spaces outside brackets. */
export function grantsIn(field: unknown): string[] {
  const texts = [field].flat().filter((item) => typeof item === 'string');
  return [...new Set(texts.flatMap((text) => text.match(/(?:[^\s,(]+|\([^)]*\)?)+/g) ?? []))];
}

/** A rule for the whole tool, empty brackets included, has the pattern `*`. The older ending `:*` means the same as ` *`. */
function parseRule(rule: string): { tool: string; pattern: string } {
  const bracket = rule.indexOf('(');
  if (bracket < 0 || !rule.endsWith(')')) return { tool: rule, pattern: '*' };
  return { tool: rule.slice(0, bracket), pattern: rule.slice(bracket + 1, -1).replace(/:\*$/, ' *') || '*' };
}

/** Why a grant is broad, if it is. */
export const whyBroad = (grant: string): string | undefined => whyOpenEnded(grant) ?? whyOutputBroad(grant);

function whyOutputBroad(grant: string): string | undefined {
  const { tool, pattern } = parseRule(grant);
  const [start = '', ...rest] = pattern.trim().split('*');
  const command = SHELL_TOOLS.test(tool) && rest.length > 0 && writingCommandIn(start);
  return command ? `any file through ${command} --output` : undefined;
}

/**
 * Like `whyBroad`, but passes over git's `--output`. A list of dangers would always leak, so a wildcard is broad unless
 * known not to be.
 */
export function whyOpenEnded(grant: string): string | undefined {
  const { tool, pattern } = parseRule(grant);
  if (tool.startsWith('mcp__')) return whyServerBroad(tool);
  if (SHELL_TOOLS.test(tool)) return whyCommandBroad(pattern.trim());
  if (WRITING_TOOLS.test(tool)) return whyPathBroad(pattern);
  if (tool === 'WebFetch') return /^domain:(\*\.[^*.]+\.)?[^* ]+$|^[^*]+$/.test(pattern) ? undefined : 'any site';
  if (tool === 'Skill') return /^[* ]/.test(pattern) ? 'any skill, with its own grants' : undefined;
  // What is not written like a tool's name, such as `*` or `bash`, grants nothing.
  return /^[A-Z][A-Za-z]+$/.test(tool) && !NARROW_TOOLS.has(tool) ? 'a tool not known to be narrow' : undefined;
}

function whyServerBroad(tool: string): string | undefined {
  const [, server = '', ...rest] = tool.split('__');
  const name = rest.join('__');
  // Claude Code ignores a grant with a wildcard in the server's name.
  if (server.includes('*')) return undefined;
  if (/^\**$/.test(name)) return 'a whole server';
  const isNarrow = !name.includes('*') || /^(get|list|read|search|find|describe|view)[_*-]/.test(name);
  return isNarrow ? undefined : 'any matching tool of a server';
}

function whyCommandBroad(pattern: string): string | undefined {
  const wildcard = pattern.indexOf('*');
  if (wildcard < 0) return RUNS_ITS_INPUT.test(pattern) ? `anything through ${pattern}` : undefined;
  const start = pattern.slice(0, wildcard);
  if (!start) return 'any command';
  return startsNarrowCommand(start) && !SHELL_SYNTAX.test(pattern) ? undefined : `anything through ${start.trim()}`;
}

/**
 * A name without a wildcard can still be a whole folder. One leading slash means the project, and two the root. Hidden
 * files hold settings and hooks, which run commands.
 */
function whyPathBroad(pattern: string): string | undefined {
  if (/^[*/. ]*$/.test(pattern)) return 'any file';
  const parts = pattern.replace(/^\.?\//, '').split('/');
  if (/^(~|[A-Za-z]:.*)?$/.test(parts[0] ?? '') || parts.includes('..')) return 'files outside the project';
  if (parts.some((part) => part.startsWith('.'))) return 'hidden files';
  return /[*?[]/.test(parts[0] ?? '') ? 'files all over the project' : undefined;
}

/** True only when certain: the rule covers the whole tool or has the same pattern as the grant. */
export function coversGrant(rule: string, grant: string): boolean {
  const [outer, inner] = [parseRule(rule), parseRule(grant)];
  return outer.tool === inner.tool && (outer.pattern === '*' || outer.pattern === inner.pattern);
}

/** False only when certain: the rule is for another tool, or neither starts with a wildcard nor mentions the program. */
export function mayCoverProgram(rule: string, program: string): boolean {
  const { tool, pattern } = parseRule(rule);
  return tool === 'Bash' && (/^\S*\*/.test(pattern) || pattern.includes(program));
}

/** True only when certain: the rule covers the whole tool, or the command has no shell syntax and matches it. */
export function coversCommand(rule: string, shell: string, command: string): boolean {
  const { tool, pattern } = parseRule(rule);
  if (tool !== shell) return false;
  if (pattern === '*') return true;
  const isBare = pattern === `${command} *` && !command.includes('*');
  return !SHELL_SYNTAX.test(command) && (isBare || matchesGlob(pattern, command));
}
