import type { Open } from '../../base/entry.ts';
import type { SkillFolders, UserPlaces } from '../../model/skill-folders.ts';

export const hasSigns = ({ signs }: SkillFolders, open: Open, machine: UserPlaces): boolean =>
  signs(machine).some((path) => open(path).type !== 'missing');
