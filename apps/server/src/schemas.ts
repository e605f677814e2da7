import { EDITABLE_FIELDS, OWN_SCOPES, SCOPES, SORT_KEYS, STATES, STATUSES, WRITABLE_LAYERS } from '@skillscope/core';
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
const flag = z.optional(z.stringbool());
const whole = (max: number) => z.coerce.number().check(z.multipleOf(1), z.minimum(0), z.maximum(max));

export const scenario = { project: z.optional(z.string()), model: z.optional(z.string()), touch: repeated(z.string()) };

export const range = { offset: whole(Number.MAX_SAFE_INTEGER), limit: whole(MAX_WINDOW) };

export const markedOnly = flag;

export const rowQuery = {
  search: z.optional(z.string().check(z.maxLength(1000))),
  scopes: repeated(z.enum(SCOPES)),
  statuses: repeated(z.enum(STATUSES)),
  neverUsed: flag,
  onlyTyped: flag,
  sort: z.optional(z.enum(SORT_KEYS)),
  descending: flag,
};

export const layer = z.enum(WRITABLE_LAYERS);
const to = z.enum(OWN_SCOPES);
const text = z.string();
const texts = z.array(text).check(z.minLength(1));
const fieldEdit = { field: z.enum(EDITABLE_FIELDS), value: z.union([text, z.boolean(), z.null()]) };

export const setFieldBody = z.object({ text, ...fieldEdit });

const intentOf = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), confirmedPath: z.optional(text), ...shape });

export const intent = z.discriminatedUnion('type', [
  intentOf('set-state', { names: texts, state: z.enum([...STATES, 'inherit']), layer }),
  intentOf('set-plugin', { plugin: text, state: z.enum(['on', 'off', 'inherit']), layer }),
  intentOf('reminder', { layer, isOn: z.boolean() }),
  intentOf('remove-overrides', { entries: z.array(z.object({ file: text, name: text })) }),
  intentOf('repair-settings', { file: text }),
  intentOf('fit', {
    layer,
    cuts: z.array(z.object({ name: text, state: z.enum(['name-only', 'user-invocable-only', 'off']) })),
    fraction: z.nullable(z.number().check(z.positive(), z.maximum(1))),
  }),
  intentOf('fix', { id: text, rule: text, subject: z.string() }),
  intentOf('dismiss', { rule: text, file: text, subject: z.string(), isDismissed: z.boolean() }),
  intentOf('pin', { name: text, isPinned: z.boolean() }),
  intentOf('keep-request', { name: text, request: text, shouldFire: z.boolean(), isKept: z.boolean() }),
  intentOf('save-profile', { name: text }),
  intentOf('import-profile', { text: z.string().check(z.maxLength(1_000_000)) }),
  intentOf('remove-profile', { name: text }),
  intentOf('apply-profile', { name: text, layer }),
  intentOf('rename', { id: text, name: text }),
  intentOf('archive', { ids: texts }),
  intentOf('restore', { archived: z.int() }),
  intentOf('clear-duplicates', {}),
  intentOf('transfer', { id: text, to, keepsOriginal: z.boolean() }),
  intentOf('make-skill', { id: text }),
  intentOf('keep-only', { plugin: text, ids: texts, to, layer }),
  intentOf('accept', { name: text, isAccepted: z.boolean() }),
  intentOf('set-field', { ids: texts, ...fieldEdit }),
  intentOf('save', { id: text, base: text, text }),
  intentOf('create', { to, name: text, description: text, whenToUse: text }),
]);
