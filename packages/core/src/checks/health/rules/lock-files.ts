import { lockFilesOf } from '../../../packs/lock-packs.ts';
import { lockFaultMessage } from '../../../reports/packs/wording.ts';
import type { Rule } from '../rule.ts';

export const badLockFile: Rule = {
  id: 'bad-lock-file',
  severity: 'warning',
  title: 'A lock file cannot be used',
  explanation: 'Its skills still load, but where they came from is unknown, so they cannot be updated or restored.',
  inSetup: ({ open, inventory }) =>
    lockFilesOf(open, inventory.snapshot).flatMap(({ file, fault }) =>
      fault ? { file, message: lockFaultMessage(fault) } : [],
    ),
};
