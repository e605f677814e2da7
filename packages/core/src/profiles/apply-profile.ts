import type { Change, KeyEdit, MapSection, Note, Planner } from '../changes/change.ts';
import type { IntentOf } from '../changes/intent.ts';
import { Refusal } from '../refusal.ts';
import { overrideKeysOf } from '../reports/why.ts';
import type { LayerFile } from '../settings/layers.ts';
import { outranking } from '../settings-changes/outranked.ts';
import { reloadFor } from '../settings-changes/plan-plugin.ts';
import { setKeys, targetOf } from '../settings-changes/target.ts';
import { LAYER_LABELS } from '../wording/labels.ts';
import { nameList } from '../wording/numbers.ts';
import { readProfiles } from './profiles.ts';

/** Makes one layer give the profile's states, by writing only the keys that differ. */
export function planApplyProfile(planner: Planner, { name, layer }: IntentOf<'apply-profile'>): Change {
  const { snapshot, skills } = planner.inventory;
  const profile = readProfiles(planner.open, planner.dataDir).find((candidate) => candidate.name === name);
  if (!profile) throw new Refusal(`No profile is called ${name}.`);
  const target = targetOf(planner, layer);
  const below = snapshot.layers.slice(0, snapshot.layers.indexOf(target));

  // A key for a skill that is not here would do nothing, and one that is set for another project is not ours to lift.
  const here = new Set(skills.filter(({ scope }) => scope !== 'plugin').flatMap(overrideKeysOf));
  const wanted = new Map<string, unknown>(Object.entries(profile.skillOverrides));
  const states = [...here].flatMap((key) =>
    editFor(below, target, 'skillOverrides', key, wanted.get(key) ?? 'on', 'on'),
  );
  const plugins = snapshot.plugins.flatMap(({ key, onByDefault }) =>
    Object.hasOwn(profile.enabledPlugins, key)
      ? editFor(below, target, 'enabledPlugins', key, profile.enabledPlugins[key], onByDefault)
      : [],
  );

  const absent = [...wanted.keys()].filter((key) => !here.has(key));
  const decidedAbove = [...here].filter(
    (key) =>
      (outranking(snapshot.layers, target, 'skillOverrides', key)?.values.skillOverrides.get(key) ??
        wanted.get(key) ??
        'on') !== (wanted.get(key) ?? 'on'),
  );
  const notes: Note[] = [
    ...(absent.length > 0 ? [{ text: `Left out, as no such skill is here: ${nameList(absent)}.` }] : []),
    ...(decidedAbove.length > 0 ? [{ text: `A higher layer still decides ${nameList(decidedAbove)}.` }] : []),
  ];
  return {
    summary: `Apply the profile ${name} for "${LAYER_LABELS[layer]}"`,
    operations: [
      ...setKeys(snapshot, target, 'skillOverrides', states),
      ...setKeys(snapshot, target, 'enabledPlugins', plugins),
    ],
    notes,
    reload: reloadFor(plugins.length),
  };
}

/** Where the layers below already give what is wanted, the key is removed rather than set. */
function editFor(
  below: LayerFile[],
  target: LayerFile,
  section: MapSection,
  key: string,
  wanted: unknown,
  fallback: unknown,
): KeyEdit[] {
  const inherited = below.findLast(({ values }) => values[section].has(key))?.values[section].get(key) ?? fallback;
  const from = target.values[section].get(key);
  return (from ?? inherited) === wanted ? [] : [{ key, from, to: wanted === inherited ? undefined : wanted }];
}
