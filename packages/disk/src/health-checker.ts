import { type CheckerOptions, HealthChecker, type Inventory } from '@skillscope/core';
import { FileCache } from './files/file-cache.ts';
import type { Workspace } from './workspace.ts';

export const healthCheckerFor = (
  { files }: Workspace,
  inventory: Inventory,
  options: CheckerOptions = {},
): HealthChecker => new HealthChecker({ inventory, open: files.open, openUncached: new FileCache().open }, options);
