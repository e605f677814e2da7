import { KEPT_FROM_ADDED, KEPT_FROM_PROJECTS } from '../claude-code.ts';
import { replaceHidden } from '../skill-file/clean-text.ts';
import { type Copy, isFromAddedDir, isGated, isLoaded, refuse } from './copy.ts';
import type { Reason } from './reasons.ts';

export const isInSyncedSpace = (name = ''): boolean => /^anthropic-skills(:|$)/i.test(name);

/** Why its name, or its second name, keeps a copy from loading. */
export function nameFault(copy: Copy): Reason | undefined {
  const { name, scope, kind } = copy.skill;
  const isReserved =
    isInSyncedSpace(name) || (kind === 'skill' && (/^synced$/i.test(name) || isInSyncedSpace(copy.head.name)));
  if (isReserved && scope !== 'plugin' && scope !== 'synced') return { code: 'reserved-name' };
  if (name.includes(':') && (scope === 'nested' || (scope === 'added' && isGated(copy))))
    return { code: 'colon-in-name' };
  if (isKept(KEPT_FROM_PROJECTS, name) && isFromProject(copy)) return { code: 'guarded-name', name };
  const kept = isFromAddedDir(copy) && [name, copy.secondClaim].find((own) => isKept(KEPT_FROM_ADDED, own));
  if (kept) return { code: 'guarded-name', name: kept };
  const isUsable = /^[\w:.-]+$/.test(name) || (/^[^\s<>]+( [^\s<>]+)*$/.test(name) && replaceHidden(name, '') === name);
  return isUsable ? undefined : { code: 'refused-name' };
}

/** Checked after prefixing, which takes the second name away and so saves the skill. */
export function refuseKeptSecondName(copy: Copy): void {
  const name = copy.secondClaim;
  if (name && isLoaded(copy) && isFromProject(copy) && isKept(KEPT_FROM_PROJECTS, name))
    refuse(copy, { code: 'guarded-name', name });
}

const isKept = (names: string[], name = ''): boolean => names.includes(name.toLowerCase());

const isFromProject = ({ skill: { scope } }: Copy): boolean =>
  scope === 'project' || scope === 'nested' || scope === 'added';
