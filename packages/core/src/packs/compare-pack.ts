import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import { nameList } from '../base/format.ts';
import { cloneBehind, cloneComparer } from './clone-condition.ts';
import { type Condition, REWRITTEN_BY_GH } from './condition.ts';
import type { HashReader } from './installed-files.ts';
import { lockCondition } from './lock-condition.ts';
import type { Pack, PackSkill } from './pack.ts';
import { pluginBehind, pluginComparer } from './plugin-condition.ts';

const pluginOf = ({ plugins }: Snapshot, { kind, name }: Pack) =>
  kind === 'plugin' ? plugins.find(({ key }) => key === name) : undefined;

/** Returns a function that tells whether one of the pack's skills was edited. It hashes the skill's folder. */
export function comparerOf(reader: HashReader, snapshot: Snapshot, pack: Pack): (skill: PackSkill) => Condition {
  const plugin = pluginOf(snapshot, pack);
  if (plugin) return pluginComparer(reader, snapshot, plugin);
  if (pack.root) return cloneComparer(reader, snapshot.machine, pack.root);
  return (skill) => (skill.locked ? lockCondition(reader, skill, skill.locked) : REWRITTEN_BY_GH);
}

/** A sentence, if a newer version is on this disk. `changed` names the skills whose source folder has changed. */
export function behindOf({ open }: HashReader, snapshot: Snapshot, pack: Pack, changed: string[]): string | null {
  const plugin = pluginOf(snapshot, pack);
  if (plugin) return pluginBehind(open, snapshot, plugin);
  if (pack.root) return cloneBehind(open, pack.root);
  return changed.length > 0
    ? `Its source folder has another version of ${nameList(changed)}. Run skillscope update.`
    : null;
}
