import type { Inventory } from '../../agents/claude-code/resolve/inventory.ts';
import { filesOf } from '../../agents/claude-code/snapshot/snapshot.ts';
import type { Skill } from '../../model/inventory.ts';
import type { AgentSkill, AgentStatus } from '../../model/other-agent.ts';
import { findReason } from '../../model/reasons.ts';

/** One of Claude Code's copies in the terms of the other agents. Its reasons stay in `copy`. */
export interface ClaudeSkill extends AgentSkill {
  copy: Skill;
}

function statusOf({ status, state, reasons }: Skill): AgentStatus {
  if (status === 'dropped') return 'name-only';
  if (status === 'later' || status === 'hidden') return state === 'off' ? 'off' : 'hidden';
  if (status !== 'not-loaded') return status;
  return findReason(reasons, 'plugin-off') || findReason(reasons, 'switched-off') ? 'off' : 'skipped';
}

export function claudeSkills({ skills, listing, snapshot }: Inventory): ClaudeSkill[] {
  const reals = new Map(filesOf(snapshot).map(({ path, real }) => [path, real]));
  const texts = new Map(listing.entries.map(({ skill, label, line }) => [skill, line.slice(`${label}: `.length)]));
  return skills.map((copy) => {
    const { name, file, scope } = copy;
    const isOfProject = scope === 'project' || scope === 'nested' || scope === 'added';
    return {
      name,
      file,
      // Broken links can all end in one missing folder.
      real: file === null || findReason(copy.reasons, 'unreadable') ? file : (reals.get(file) ?? file),
      scope: file === null ? 'bundled' : isOfProject ? 'project' : 'personal',
      status: statusOf(copy),
      description: texts.get(copy) ?? null,
      race: false,
      reasons: [],
      copy,
    };
  });
}
