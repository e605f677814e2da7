import { pluginCalled } from '@skillscope/core';
import { changePacks } from '../change-packs.ts';
import type { Context } from '../context.ts';

export async function remove(context: Context, pack: string): Promise<void> {
  const { workspace, request } = context;
  const key = pluginCalled(workspace.files.open, workspace.inventory(request), pack);
  if (key) await (await import('../change-plugins.ts')).changePlugin(context, { action: 'remove', plugins: [key] });
  else await changePacks(context, { type: 'remove-pack', pack });
}
