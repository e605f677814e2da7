import { missingPlugins } from '@skillscope/core';
import { fetchMissing } from '@skillscope/disk';
import { changePacks, fetching } from '../change-packs.ts';
import { thenPlugins } from '../change-plugins.ts';
import type { Context } from '../context.ts';

export async function sync(context: Context): Promise<void> {
  const { workspace, request } = context;
  const intent = await fetching(context, (options) => fetchMissing(workspace, request, options));
  const plugins = missingPlugins(workspace.files.open, workspace.inventory(request).snapshot);
  const { skills } = await changePacks(context, intent, {
    plugins: thenPlugins(context, { action: 'install', plugins }),
  });
  if (skills.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}
