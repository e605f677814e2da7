import { changePacks } from '../change-packs.ts';
import type { Context } from '../context.ts';

export async function remove(context: Context, pack: string): Promise<void> {
  await changePacks(context, { type: 'remove-pack', pack });
}
