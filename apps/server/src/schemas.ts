import { AGENT_IDS, SCOPES, SORT_KEYS, STATUSES, WRITABLE_LAYERS } from '@skillscope/core';
import * as z from 'zod/mini';

const MAX_WINDOW = 500;

/** A key that is given once arrives as text, and one that is repeated as a list. */
const repeated = <Item extends z.ZodMiniType>(item: Item) =>
  z.optional(
    z.pipe(
      z.transform((value: unknown) => [value].flat()),
      z.array(item),
    ),
  );
export const flag = z.optional(z.stringbool());
const whole = (max: number) => z.coerce.number().check(z.multipleOf(1), z.minimum(0), z.maximum(max));

export const scenario = { project: z.optional(z.string()), model: z.optional(z.string()), touch: repeated(z.string()) };

export const range = { offset: whole(Number.MAX_SAFE_INTEGER), limit: whole(MAX_WINDOW) };

export const agentIds = repeated(z.enum(AGENT_IDS));

export const rowQuery = {
  search: z.optional(z.string().check(z.maxLength(1000))),
  scopes: repeated(z.enum(SCOPES)),
  statuses: repeated(z.enum(STATUSES)),
  packs: repeated(z.string()),
  neverUsed: flag,
  onlyTyped: flag,
  sort: z.optional(z.enum(SORT_KEYS)),
  descending: flag,
};

export const layer = z.enum(WRITABLE_LAYERS);
