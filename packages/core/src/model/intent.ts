// Only the server checks intents. Everything else imports the types alone, so that commands start without zod.
import * as z from 'zod/mini';
import { AGENT_IDS } from './agent-ids.ts';
import { EDITABLE_FIELDS } from './editable-fields.ts';
import { OWN_SCOPES } from './scopes.ts';
import { STATES, WRITABLE_LAYERS } from './states.ts';

const layer = z.enum(WRITABLE_LAYERS);
const to = z.enum(OWN_SCOPES);
const agent = z.enum(AGENT_IDS);
const otherAgent = z.enum(AGENT_IDS.filter((id) => id !== 'claude'));
const text = z.string();
const texts = z.array(text).check(z.minLength(1));

const intentOf = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), confirmedPath: z.optional(text), ...shape });

/** A change that the user requests. The page and the terminal send intents, never operations. `id` is a skill id. */
export const intentSchema = z.discriminatedUnion('type', [
  intentOf('set-state', { names: texts, state: z.enum([...STATES, 'inherit']), layer }),
  intentOf('set-pack-state', { pack: text, state: z.enum([...STATES, 'inherit']), layer }),
  intentOf('set-plugin', { plugin: text, state: z.enum(['on', 'off', 'inherit']), layer }),
  // `isLocal` asks for the project's file that git ignores, which only Copilot CLI has.
  intentOf('set-agent-state', {
    agent: otherAgent,
    names: texts,
    isOn: z.boolean(),
    scope: to,
    isLocal: z.optional(z.boolean()),
  }),
  // In these two, `file` is the real path of a SKILL.md that some agent finds.
  intentOf('share', { file: text, agents: z.array(agent).check(z.minLength(1)) }),
  intentOf('keep-one', { file: text }),
  intentOf('reminder', { layer, isOn: z.boolean() }),
  intentOf('remove-overrides', { entries: z.array(z.object({ file: text, name: text })) }),
  intentOf('repair-settings', { file: text }),
  // When a cut's state is `off`, its name is that of a plugin.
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
  intentOf('restore', { archived: z.int(), to: z.optional(to) }),
  intentOf('clear-duplicates', {}),
  intentOf('transfer', { id: text, to, keepsOriginal: z.boolean() }),
  // This takes a skill that Claude Code does not read to a folder that it reads.
  intentOf('bring-in', { file: text, name: text }),
  intentOf('make-skill', { id: text }),
  intentOf('keep-only', { plugin: text, ids: texts, to, layer }),
  intentOf('accept', { name: text, isAccepted: z.boolean() }),
  intentOf('set-field', { ids: texts, field: z.enum(EDITABLE_FIELDS), value: z.union([text, z.boolean(), z.null()]) }),
  intentOf('save', { id: text, base: text, text }),
  // This saves the editor's text after its file has gone.
  intentOf('recreate', { file: text, text }),
  intentOf('create', { to, name: text, description: text, whenToUse: text }),
  // `fetched` is the id of a fetch. Skills go by their names in the source, and all are meant if `skills` is absent.
  intentOf('add-pack', {
    fetched: text,
    to,
    skills: z.optional(z.array(text)),
    nameOnly: z.optional(z.boolean()),
    renames: z.optional(z.array(z.object({ from: text, to: text }))),
    replaces: z.optional(z.array(text)),
    agents: z.optional(z.array(agent)),
  }),
  // `fetchUpdates` makes this. A `key` names a lock entry, and a choice counts only where a merge is not possible.
  intentOf('update-pack', {
    skills: z.array(z.object({ key: text, fetched: text, choice: z.optional(z.enum(['mine', 'theirs'])) })),
  }),
  intentOf('remove-pack', { pack: text }),
  // For each source that `sourcesToSync` names, the id of its fetch or why that failed.
  intentOf('sync-packs', {
    sources: z.array(z.object({ key: text, fetched: z.optional(text), failure: z.optional(text) })),
  }),
  // This installs the skill that Skillscope ships.
  intentOf('install-skill', { to, replaces: z.boolean() }),
]);

export type Intent = z.infer<typeof intentSchema>;
export type IntentOf<Type extends Intent['type']> = Extract<Intent, { type: Type }>;
export type EditableField = IntentOf<'set-field'>['field'];
/** Null removes the field. */
export type FieldValue = IntentOf<'set-field'>['value'];
