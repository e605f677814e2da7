import { describeFault, type Entry, type Open } from '../../../base/entry.ts';
import type { Repository } from '../../../base/repository.ts';
import type { MapSection } from '../../../model/change.ts';
import type { Machine, Scenario } from '../../../model/machine.ts';
import type { ScanState } from '../../../model/problems.ts';
import type { Layer } from '../../../model/states.ts';
import { getsDeliveredPolicy, unreadPolicies, withDeliveredPolicy } from './managed-sources.ts';
import { mergeSettings } from './merge.ts';
import { IS_REPAIRABLE } from './repairs.ts';
import {
  keptVariables,
  MANAGED_SETTINGS_FILE,
  SETTINGS_FILE,
  type SettingsFault,
  type SettingsValues,
  valuesOf,
} from './settings-file.ts';
import { describeUnknownKey } from './unknown-keys.ts';

export interface LayerFile {
  layer: Layer;
  file: string;
  real: string;
  exists: boolean;
  /** Empty when the file is missing or invalid. */
  values: SettingsValues;
  fault: SettingsFault | undefined;
  /** Set if Skillscope may write the file and can mend every fault in it. */
  isRepairable?: true;
}

/** Returns the file to write for a layer. This is the layer's last file, which has the highest precedence. */
export const writtenFileOf = (layers: LayerFile[], layer: Layer): LayerFile | undefined =>
  layers.findLast((candidate) => candidate.layer === layer);

/** The settings files, lowest first, whether or not they exist. */
export function readLayers(
  scan: ScanState,
  open: Open,
  machine: Machine,
  { project, addedDirs }: Scenario,
  repository: Repository | undefined,
): LayerFile[] {
  const read = (layer: Layer, entry: Entry): LayerFile => readLayer(scan, layer, entry);
  const user = open(machine.configDir).child('settings.json');
  const layers = addedDirs.flatMap((directory) => readAddedDirectory(open(directory)));
  layers.push(read('user', user));

  if (project !== null) {
    const shared = open(project).child('.claude/settings.json');
    // When Claude Code starts in the home directory, the project settings file is the user settings file.
    if (project !== open(machine.home).real || shared.real !== user.real) layers.push(read('project', shared));
    const root = repository?.mainCheckout;
    const usesRoot =
      root !== undefined && root !== project && root !== open(machine.home).real && machine.platform !== 'win32';
    for (const directory of usesRoot ? [project, root] : [project]) {
      layers.push(read('local', open(directory).child('.claude/settings.local.json')));
    }
  }

  const managed = open(machine.managedDir);
  const dropIns = (managed.child('managed-settings.d').list().value ?? [])
    .filter(({ name, type }) => /^[^.].*\.json$/.test(name) && type !== 'directory')
    .sort((left, right) => (left.name < right.name ? -1 : 1));
  layers.push(...[managed.child('managed-settings.json'), ...dropIns].map((entry) => read('managed', entry)));
  scan.problems.push(...unreadPolicies(open, machine));

  const delivered = open(machine.configDir).child('remote-settings.json');
  if (delivered.type === 'missing') return layers;
  const policy = read('managed', delivered);
  return getsDeliveredPolicy(mergeSettings(layers, keptVariables(machine.env)).env)
    ? withDeliveredPolicy(scan, layers, policy)
    : [...layers, { ...policy, values: valuesOf({}) }];
}

function readLayer(scan: ScanState, layer: Layer, entry: Entry): LayerFile {
  const { value: content, fault: fileFault } = entry.read(layer === 'managed' ? MANAGED_SETTINGS_FILE : SETTINGS_FILE);
  const fault = fileFault && fileFault.code !== 'missing' ? { cause: describeFault(fileFault) } : content?.fault;
  const report = ({ cause, line }: SettingsFault, effect: string): void => {
    scan.problems.push({
      severity: 'error',
      file: entry.path,
      ...(line && { line }),
      message: `${effect}: ${cause}.`,
    });
  };
  if (fault)
    report(
      fault,
      layer === 'managed' && content
        ? 'Claude Code will not start with this file'
        : 'Claude Code ignores this whole file',
    );
  // The skills that such a key was meant to add are unknown, so no reason of theirs can tell of it.
  for (const key of content?.values.unknownKeys.filter(({ isFolder }) => isFolder) ?? [])
    scan.problems.push({ severity: 'note', file: entry.path, message: describeUnknownKey(key) });
  if (content?.dropped) report(content.dropped, 'Claude Code drops a setting of this file');
  return {
    layer,
    file: entry.path,
    real: entry.real,
    exists: entry.type !== 'missing',
    ...(fault && layer !== 'managed' && entry.read(IS_REPAIRABLE).value && { isRepairable: true }),
    values: content?.values ?? valuesOf({}),
    fault,
  };
}

/** An added directory can enable plugins, below every other layer, and sets nothing else. */
function readAddedDirectory(directory: Entry): LayerFile[] {
  return ['settings.json', 'settings.local.json'].flatMap((name) => {
    const entry = directory.child(`.claude/${name}`);
    const enabledPlugins = entry.read(SETTINGS_FILE).value?.values.enabledPlugins;
    if (!enabledPlugins?.size) return [];
    return {
      layer: 'added',
      file: entry.path,
      real: entry.real,
      values: { ...valuesOf({}), enabledPlugins },
      fault: undefined,
      exists: true,
    };
  });
}

/** The highest file above `target` that sets the key, and so would still decide it after a write. */
export function outranking(
  layers: LayerFile[],
  target: LayerFile,
  section: MapSection,
  key: string,
): LayerFile | undefined {
  return layers.slice(layers.indexOf(target) + 1).findLast(({ values }) => values[section].has(key));
}
