// Updating and removing a plugin that is installed.
import { firstDifference } from '../../../agents/claude-code/plugins/first-difference.ts';
import { splitKey } from '../../../agents/claude-code/plugins/plugin.ts';
import type { InstallRecord } from '../../../agents/claude-code/plugins/records.ts';
import { writtenFileOf } from '../../../agents/claude-code/settings/layers.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Note } from '../../../model/change.ts';
import { LAYER_LABELS, type WritableLayer } from '../../../model/states.ts';
import { newestOf } from './marketplaces.ts';
import { type OfferedPlugin, offeredPlugin } from './offered.ts';
import { dependenciesToInstall, type StepPlanner } from './plan-install.ts';
import { call, type PluginStep, uninstallCall } from './request.ts';

const scopeOf = ({ scope }: InstallRecord): WritableLayer => scope as WritableLayer;

function ownInstalls({ expected, snapshot }: StepPlanner, key: string, scope?: WritableLayer): InstallRecord[] {
  const all = expected.installsOf(key);
  const own = all.filter((record) => record.scope !== 'managed' && record.scope === (scope ?? record.scope));
  if (own.length > 0) return own;
  if (all.some((record) => record.scope === 'managed'))
    throw new Refusal('Your organisation installed it. Ask its administrator.');
  if (all[0]) throw new Refusal(`It is installed for "${LAYER_LABELS[scopeOf(all[0])]}" (the ${all[0].scope} scope).`);
  const isOn = snapshot.settings.enabledPlugins.get(key)?.value === true;
  throw new Refusal(`It is not installed here.${isOn ? ` To turn it off, run \`skillscope plugin off ${key}\`.` : ''}`);
}

/** Claude Code finds a project's install by the folder that it is started in. */
const directoryOf = ({ context }: StepPlanner, { scope, projectPath }: InstallRecord): string | undefined =>
  scope === 'user' || projectPath === undefined || context.open(projectPath).real === context.project
    ? undefined
    : projectPath;

export async function planUpdate(planner: StepPlanner, key: string, scope?: WritableLayer): Promise<PluginStep> {
  const { expected, snapshot, planned } = planner;
  const installs = ownInstalls(planner, key, scope);
  const copy = await planner.marketplaceOf(key);
  // Claude Code refreshes the marketplace as it updates, so its copy on disk may not be what gets installed.
  const marketplace = copy.fetched ? copy : ((await newestOf(planner, copy.name, copy.source)) ?? copy);
  const plugin = await offeredPlugin(planner, marketplace, key);
  if (plugin.isInPlace)
    return {
      changes: [],
      calls: [],
      notes: [{ text: `${key} loads from ${plugin.files?.path}, so it is always current.` }],
    };
  const behind = installs.filter((record) => !plugin.files || !plugin.version || record.version !== plugin.version);
  const [first] = behind;
  if (!first) return { changes: [], calls: [], notes: [currentNote(plugin, installs)] };

  const needed = await dependenciesToInstall(
    {
      ...planner,
      marketplaceOf: async (other) =>
        splitKey(other).marketplace === copy.name ? marketplace : planner.marketplaceOf(other),
    },
    plugin,
  );
  expected.useMarketplace(marketplace);
  for (const record of behind) expected.install(plugin, record.scope, record);
  const target = writtenFileOf(snapshot.layers, scopeOf(first));
  for (const { plugin: one } of needed) {
    expected.install(one, first.scope);
    if (target && one.files) expected.setSwitch(target, one.key, true);
    planned.add(one.key);
  }
  const changeOf = (
    { key, version, unread, files }: OfferedPlugin,
    record: InstallRecord,
    neededBy: string | null,
  ): PluginStep['changes'][number] => ({
    key,
    scope: scopeOf(record),
    version: { before: neededBy ? null : (record.version ?? null), after: version ?? null },
    neededBy,
    unread,
    files,
  });
  const isCurrent = marketplace.fetched || marketplace.isLocal;
  return {
    changes: [
      ...behind.map((record) => changeOf(plugin, record, null)),
      ...needed.map((one) => changeOf(one.plugin, first, one.neededBy)),
    ],
    calls: [
      ...(marketplace.fetched ? [{ ...call('marketplace update', marketplace.name), reverse: [] }] : []),
      ...behind.map((record) => ({
        ...call('update', key, record.scope),
        directory: directoryOf(planner, record),
        reverse: [],
      })),
      ...needed.map(({ plugin: one }) => ({
        ...call('install', one.key, first.scope),
        reverse: [uninstallCall(one.key, first.scope)],
      })),
    ],
    notes: isCurrent
      ? []
      : [
          {
            text: `This is read from Claude Code's copy of the marketplace ${marketplace.name}. Claude Code refreshes that as it updates, and may find a newer version.`,
          },
        ],
  };
}

function currentNote({ key, version, files }: OfferedPlugin, [install]: InstallRecord[]): Note {
  const differs = files && install?.root?.type === 'directory' && firstDifference(install.root, files);
  const but = differs
    ? ` Its source has another ${differs}, but Claude Code updates only when the version changes.`
    : '';
  return { text: `${key} is up to date, at ${version}.${but}` };
}

export async function planRemove(planner: StepPlanner, key: string, scope?: WritableLayer): Promise<PluginStep> {
  const { expected, snapshot } = planner;
  const installs = ownInstalls(planner, key, scope);
  const layers = installs.flatMap((record) => {
    const layer = writtenFileOf(snapshot.layers, scopeOf(record));
    return layer && (record.scope === 'local' || !directoryOf(planner, record)) ? layer : [];
  });
  for (const record of installs) expected.uninstall(key, record);
  for (const layer of layers) expected.setSwitch(layer, key, undefined);
  const stillOn = snapshot.layers.findLast((layer) => !layers.includes(layer) && layer.values.enabledPlugins.has(key));
  const needing = snapshot.plugins.filter(({ dependencies }) => dependencies.some((needed) => needed.key === key));
  return {
    changes: installs.map((record) => ({
      key,
      scope: scopeOf(record),
      version: { before: record.version ?? null, after: null },
      neededBy: null,
      unread: null,
    })),
    calls: installs.map((record) => {
      const directory = directoryOf(planner, record);
      return {
        ...uninstallCall(key, record.scope),
        directory,
        reverse: [{ ...call('install', key, record.scope), directory }],
      };
    }),
    notes: [
      ...needing.map((other) => ({ text: `${other.key} needs ${key}, and does not load without it.` })),
      ...(stillOn?.values.enabledPlugins.get(key) === true ? [{ text: `${stillOn.file} still turns ${key} on.` }] : []),
    ],
  };
}
