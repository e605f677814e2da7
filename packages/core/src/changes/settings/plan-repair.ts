import { findRepairs } from '../../agents/claude-code/settings/repairs.ts';
import { folderAndName } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { lineAt } from '../../base/text.ts';
import type { Change } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { assertMayWrite } from '../guard.ts';
import { PICKED_UP, type Planner } from '../planner.ts';
import { exactText } from '../write-text.ts';

/**
 * Repairs an invalid settings file if every error has one clear fix. It describes the fixes instead of showing a diff.
 */
export function planRepair(planner: Planner, { file }: IntentOf<'repair-settings'>): Change {
  const target = planner.inventory.snapshot.layers.find((layer) => layer.file === file && layer.fault);
  if (!target) throw new Refusal(`${file} is not a settings file in need of repair.`);
  assertMayWrite(planner, { path: file, real: target.real, isPersonal: target.layer === 'user' });

  const before = exactText(planner.open(file));
  const { fixes, fault } = findRepairs(before);
  if (fault) throw new Refusal(`Skillscope cannot tell what was meant: ${fault.cause}. Mend it in your editor.`);

  const described = fixes.slice(0, 50).map(({ offset, what }) => `Line ${lineAt(before, offset)}: ${what}`);
  const splices = fixes.map(({ offset, removed, inserted }) => ({ offset, removed, inserted }));
  return {
    summary: `Repair ${folderAndName(file)}`,
    operations: [{ type: 'write-text', file: target.real, before, splices, removes: false, described }],
    notes: [{ text: 'Every setting in the file takes effect again, its hooks and permissions too.' }],
    reload: PICKED_UP,
  };
}
