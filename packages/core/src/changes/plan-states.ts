import { groupBy } from '../group-by.ts';
import { Refusal } from '../refusal.ts';
import type { Inventory, Skill } from '../resolve/inventory.ts';
import { findReason } from '../resolve/reasons.ts';
import type { LayerFile } from '../settings/layers.ts';
import { LAYER_LABELS, STATE_LABELS } from '../wording/labels.ts';
import { nameList } from '../wording/numbers.ts';
import type { Change, Intent, Note } from './change.ts';
import { outrankedNote, outranking, policyNote } from './outranked.ts';
import { setKeys, targetOf } from './target.ts';

type SetState = Intent & { type: 'set-state' };

export function planStates(inventory: Inventory, intent: SetState): Change {
  const { snapshot } = inventory;
  const { state, layer } = intent;
  const target = targetOf(snapshot, intent);
  const overrides = target.values.skillOverrides;
  const copiesByName = groupBy(inventory.skills, (skill) => skill.name);
  const copiesOf = (name: string): Skill[] => copiesByName.get(name) ?? [];
  const higherThanTarget = (name: string): LayerFile | undefined =>
    state === 'inherit' ? undefined : outranking(snapshot.layers, target, 'skillOverrides', name);

  const asked = [...new Set(intent.names)];
  // A leftover key may always be removed, whatever it names.
  const isCleanUp = (name: string): boolean => state === 'inherit' && overrides.has(name);
  for (const name of asked) if (!copiesByName.has(name) && !isCleanUp(name)) throw unknownName(inventory, name);

  const pluginOf = (name: string): string | null =>
    isCleanUp(name) || copiesOf(name).some((copy) => !copy.plugin) ? null : (copiesOf(name)[0]?.plugin ?? null);
  const byPlugin = groupBy(asked, pluginOf);
  const byHigherFile = groupBy(byPlugin.get(null) ?? [], higherThanTarget);
  const names = [...byHigherFile].flatMap(([higher, group]) => (higher?.layer === 'managed' ? [] : group));

  const notes: Note[] = [];
  for (const [plugin, group] of byPlugin) if (plugin) notes.push(pluginNote(plugin, group, intent));
  for (const [higher, group] of byHigherFile) {
    if (higher?.layer === 'managed') notes.push(policyNote(nameList(group), higher));
    else if (higher) notes.push(outrankedNote(nameList(group), higher, { ...intent, names: group }));
  }
  if (names.length === 0) throw new Refusal(notes.map(({ text }) => text).join(' '));
  notes.push(...limitNotes(names, copiesOf, intent));

  const to = state === 'inherit' ? undefined : state;
  const action = to ? `Set ${nameList(names)} to ${STATE_LABELS[to].long}` : `Let ${nameList(names)} inherit`;
  return {
    summary: `${action} for "${LAYER_LABELS[layer]}"`,
    operations: setKeys(
      snapshot,
      target,
      'skillOverrides',
      names.map((key) => ({ key, from: overrides.get(key), to })),
    ),
    notes,
    reload: 'A running Claude Code picks this up by itself.',
  };
}

function unknownName({ typed, skills }: Inventory, name: string): Refusal {
  const holder = typed(name);
  if (holder) return new Refusal(`${name} is a second name, and an override takes the first. Use ${holder.name}.`);
  const wanted = name.replace(/^\//, '').toLowerCase();
  const similar = skills.find((skill) => skill.name.toLowerCase() === wanted || skill.name.endsWith(`:${wanted}`));
  return new Refusal(`No skill is called ${name} here.${similar ? ` Did you mean ${similar.name}?` : ''}`);
}

function pluginNote(plugin: string, names: string[], { state, layer }: SetState): Note {
  const text = `Overrides do nothing to a plugin's skills (${nameList(names)}). Switch the whole plugin ${plugin} instead.`;
  if (state !== 'on' && state !== 'off') return { text };
  return { text, offer: { label: `Turn ${plugin} ${state}`, intent: { type: 'set-plugin', plugin, state, layer } } };
}

/** What the new state will not do. */
function limitNotes(names: string[], copiesOf: (name: string) => Skill[], intent: SetState): Note[] {
  const { state, layer } = intent;
  const where = (holds: (copy: Skill) => unknown): string[] =>
    names.filter((name) => copiesOf(name).length > 0 && copiesOf(name).every(holds));
  const notes: Note[] = [];

  const unloaded = state === 'inherit' ? [] : where((copy) => copy.status === 'not-loaded');
  if (unloaded.length > 0) notes.push({ text: `Claude Code does not load ${nameList(unloaded)}, whatever the state.` });

  const closed = where((copy) => findReason(copy.reasons, 'closed-to-model'));
  if (closed.length > 0 && (state === 'on' || state === 'name-only')) {
    notes.push({
      text: `Claude still does not see ${nameList(closed)}: remove disable-model-invocation from the front matter.`,
    });
  }
  const untypable = where((copy) => findReason(copy.reasons, 'closed-to-user'));
  if (untypable.length > 0 && state === 'user-invocable-only') {
    notes.push({
      text: `Now nobody can run ${nameList(untypable)}, which cannot be typed (user-invocable: false). Name only keeps it usable.`,
    });
  }
  const personal = names.filter((name) => copiesOf(name).some((copy) => copy.scope === 'personal'));
  if (personal.length > 0 && layer === 'local' && state !== 'inherit' && state !== 'on') {
    notes.push({
      text: `This holds for this project only, and ${nameList(personal)} ${personal.length > 1 ? 'load' : 'loads'} everywhere.`,
      offer: { label: 'Save everywhere too', intent: { type: 'set-state', names: personal, state, layer: 'user' } },
    });
  }
  return notes;
}
