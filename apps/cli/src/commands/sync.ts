import { fetchMissing } from '@skillscope/disk';
import { changePacks, fetching } from '../change-packs.ts';
import type { Context } from '../context.ts';

export async function sync(context: Context): Promise<void> {
  const intent = await fetching(context, (options) => fetchMissing(context.workspace, context.request, options));
  const { skills } = await changePacks(context, intent);
  if (skills.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}
