import { KEPT_FROM_ADDED, KEPT_FROM_PROJECTS } from '../claude-code.ts';
import { replaceHidden } from '../skill-file/clean-text.ts';
import { type Copy, isFromAddedDir } from './copy.ts';
import type { Reason } from './reasons.ts';

export const isInSyncedSpace = (name = ''): boolean => /^anthropic-skills(:|$)/i.test(name);

/** Why its name, or its second name, keeps a copy from loading. */
export function nameFault(copy: Copy): Reason | undefined {
  const { name, scope, kind } = copy.skill;
  const isReserved =
    isInSyncedSpace(name) || (kind === 'skill' && (/^synced$/i.test(name) || isInSyncedSpace(copy.head.name)));
  if (isReserved && scope !== 'plugin' && scope !== 'synced') return { code: 'reserved-name' };
  if (scope === 'nested' && name.includes(':')) return { code: 'colon-in-name' };
  if (scope === 'project' || scope === 'nested' || scope === 'added') {
    const kept = [name, copy.secondClaim].find((own = '') => isKept(own.toLowerCase(), copy));
    if (kept) return { code: 'guarded-name', name: kept };
  }
  const isUsable = /^[\w:.-]+$/.test(name) || (/^[^\s<>]+( [^\s<>]+)*$/.test(name) && replaceHidden(name, '') === name);
  return isUsable ? undefined : { code: 'refused-name' };
}

const isKept = (name: string, copy: Copy): boolean =>
  KEPT_FROM_PROJECTS.includes(name) || (isFromAddedDir(copy) && KEPT_FROM_ADDED.includes(name));
