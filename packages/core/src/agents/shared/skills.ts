// Makes an agent's skills from the files that were found, and narrows what its model gets of them.
import { mask, mayHoldSecrets } from '../../base/mask.ts';
import { AGENT_STATUSES, type AgentReason, type AgentSkill, type AgentStatus } from '../../model/other-agent.ts';
import { inDotFolder, tooDeep, unreadable, wrongFileName } from './reasons.ts';
import type { FoundFile } from './search.ts';
import { SKILL_TEXT, type SkillText, writtenField } from './skill-text.ts';

/** What an agent reads in a file. Without a name, the folder's is shown. */
export type Reading =
  | { name: string; description: string; notes?: AgentReason[]; hidden?: AgentReason | undefined; skipped?: undefined }
  | { name?: string | undefined; skipped: AgentReason };

export interface FoundSkill {
  found: FoundFile;
  skill: AgentSkill;
}

/** The first reason for which a search of these limits does not reach the file. */
export function outOfReach(agent: string, found: FoundFile, maxDepth = Infinity): AgentReason | undefined {
  if (found.dotFolder) return inDotFolder(agent, found.dotFolder);
  if (found.depth > maxDepth) return tooDeep(agent, found.depth, maxDepth);
  return misnamed(agent, found);
}

export const misnamed = (agent: string, { file }: FoundFile): AgentReason | undefined =>
  file.name === 'SKILL.md' ? undefined : wrongFileName(agent, file.name);

/** `obstacle` keeps the agent from the file. It is read all the same, for the name that it would have. */
export function readSkill(
  found: FoundFile,
  obstacle: AgentReason | undefined,
  read: (text: SkillText) => Reading,
  defaultName = found.folder.name,
): FoundSkill {
  const { value: text, fault } = found.file.read(SKILL_TEXT);
  const isSecret = mayHoldSecrets(found.file);
  const reading: Reading = fault
    ? { skipped: unreadable(fault) }
    : isSecret
      ? masked(read(text), defaultName)
      : read(text);
  const skill: AgentSkill = {
    name: reading.name ?? (isSecret ? undefined : writtenName(text)) ?? defaultName,
    file: found.file.path,
    real: found.file.real,
    scope: found.root.scope,
    status: 'skipped',
    description: null,
    race: false,
    reasons: obstacle ? [obstacle] : [],
  };
  if (reading.skipped) skill.reasons.push(reading.skipped);
  else if (text && !obstacle) {
    skill.status = 'full';
    skill.description = reading.description;
    if (reading.notes) skill.reasons.push(...reading.notes);
    if (reading.hidden) narrow(skill, 'hidden', reading.hidden);
    else noteLostText(skill, text);
  }
  return { found, skill };
}

/** A reason can quote a value too, so its words are replaced. */
function masked(reading: Reading, folder: string): Reading {
  if (reading.skipped) {
    const cause = 'Its front matter has a fault. It links to a file that is not Markdown, so the text is not shown.';
    return { skipped: { ...reading.skipped, cause, next: 'Point the link at a Markdown file.' } };
  }
  const { name, description, hidden } = reading;
  return { name: name === folder ? name : mask(name), description: mask(description), hidden };
}

const writtenName = (text: SkillText | undefined): string | undefined =>
  text && /^["']?([\w.:-]+)["']?$/.exec(writtenField(text, 'name')?.value ?? '')?.[1];

function noteLostText(skill: AgentSkill, text: SkillText): void {
  if (skill.description === '') {
    const next = 'Write a description that says when to use the skill.';
    narrow(skill, 'name-only', { code: 'empty-description', cause: 'Its description is empty.', next });
  }
  const written = text.block.includes('#') ? writtenField(text, 'description') : undefined;
  const kept = written && /^([^"'|>].*?)\s#/.exec(written.value)?.[1];
  if (!written || kept?.trimEnd() !== skill.description) return;
  const cause = 'YAML reads " #" as the start of a comment, so the description ends there.';
  const reason = { code: 'comment', cause, next: 'Put the description in double quotes.', line: written.line };
  narrow(skill, 'cut', reason, skill.description);
}

/** Gives the model less of a skill. The reason that decides the status comes first. */
export function narrow(skill: AgentSkill, status: AgentStatus, reason: AgentReason, cutText?: string): void {
  if (AGENT_STATUSES.indexOf(status) < AGENT_STATUSES.indexOf(skill.status)) return;
  skill.status = status;
  skill.description = cutText ?? (status === 'name-only' ? '' : null);
  skill.reasons.unshift(reason);
}

export const isListed = ({ description }: AgentSkill): boolean => description !== null;

export const isLoaded = (skill: AgentSkill): boolean => isListed(skill) || skill.status === 'hidden';

/** Keeps each real file once: by the first way that loads it, or else by the first way. */
export function oncePerFile(all: FoundSkill[]): FoundSkill[] {
  const kept = new Map<string | null, FoundSkill>();
  for (const one of all) {
    const earlier = kept.get(one.skill.real);
    if (earlier && (earlier.skill.status !== 'skipped' || one.skill.status === 'skipped')) continue;
    if (earlier) kept.delete(one.skill.real);
    kept.set(one.skill.real, one);
  }
  return [...kept.values()];
}

/** The agents' own texts are not copied here, so a note stands in for the description. */
export const bundledSkill = (agent: string, name: string): AgentSkill => ({
  name,
  file: null,
  real: null,
  scope: 'bundled',
  status: 'full',
  description: `(a description that comes with ${agent})`,
  race: false,
  reasons: [],
});

export const shadowedBy = (agent: string, { file }: AgentSkill): AgentReason => ({
  code: 'shadowed',
  cause: `${agent} loads one skill of each name, and another copy comes first.`,
  next: 'Keep one copy, or give this one another name.',
  ...(file !== null && { file }),
});

/** Of the loaded skills of one name, the first wins. */
export function shadowLaterCopies(agent: string, skills: AgentSkill[]): void {
  const winners = new Map<string, AgentSkill>();
  for (const skill of skills.filter(isLoaded)) {
    const winner = winners.get(skill.name);
    if (winner) narrow(skill, 'shadowed', shadowedBy(agent, winner));
    else winners.set(skill.name, skill);
  }
}

/** The form in which Gemini CLI, Copilot CLI and OpenCode tell their models of a skill. */
export const skillElement = ({ name, description }: AgentSkill, location: string): string =>
  `<skill>\n  <name>${name}</name>\n  <description>${description}</description>\n  <location>${location}</location>\n</skill>`;
