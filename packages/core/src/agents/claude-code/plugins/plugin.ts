import type { Entry, Open } from '../../../base/entry.ts';
import type { Repository } from '../../../base/repository.ts';
import type { ScanState } from '../../../model/problems.ts';
import type { PluginFault } from '../../../model/reasons.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import type { LayerFile } from '../settings/layers.ts';
import type { Settings } from '../settings/merge.ts';

export type { PluginFault };

export interface PluginContext {
  open: Open;
  scan: ScanState;
  /** `CONFIG/plugins` */
  folder: Entry;
  /** Read-only folders of the same layout, from `CLAUDE_CODE_PLUGIN_SEED_DIR`. */
  seeds: Entry[];
  /** Whether to count what Claude Code does soon after it starts: add the seeds' marketplaces, and rewrite catalogues. */
  isAfterStart?: boolean;
  project: string | null;
  repository: Repository | undefined;
  settings: Settings;
  layers: LayerFile[];
}

/** A fault in a plugin's own files. The next step depends on who can change them. */
export type ContentFault = Omit<PluginFault, 'next'>;

/** Something wrong with a plugin that Claude Code loads all the same, and how much of the plugin it costs. */
export interface PluginNote extends PluginFault {
  loses: 'all' | 'part' | 'nothing';
}

export interface Dependency {
  key: string;
  range: string | undefined;
  /** Set if installing it would fail. */
  obstacle?: PluginFault | undefined;
}

/** Where a marketplace offers a plugin. */
interface Offer {
  catalogue: string;
  /** The marketplace's own copy of the plugin, unless that is the one that loads. */
  copy: string | undefined;
  /** The marketplace's folder, if the plugin is in a git submodule of it that was not fetched. */
  unfetchedIn?: string | undefined;
}

export interface Plugin {
  /** `<entry>@<marketplace>`, as in `enabledPlugins`. */
  key: string;
  prefix: string;
  root: string | undefined;
  /** The marketplace entry, which can define plugin components. It may contain secrets, so it is never shown whole. */
  entry: Record<string, unknown>;
  offer: Offer | undefined;
  version: string | undefined;
  /** Only a skill folder that is also a plugin is enabled by default. */
  onByDefault: boolean;
  /** If the plugin is a skill folder, this is its SKILL.md, which also loads as a personal or project skill. */
  ownSkill: string | undefined;
  fault: PluginFault | undefined;
  notes: PluginNote[];
  /** Set if the plugin is off only because Claude Code ignores the settings file that turns it on. */
  ignoredSwitch?: PluginFault | undefined;
  /** The name that its marketplace now gives it, if that is not the one in `key`. */
  renamedTo: string | undefined;
  dependencies: Dependency[];
  commands: SkillFile[];
  skills: SkillFile[];
}

/** Where a plugin's files are, and what its marketplace says about it. */
export interface PluginLocation {
  key: string;
  root: Entry | undefined;
  /** Links in the plugin must stay inside this folder. Undefined when they may lead anywhere. */
  boundary: string | undefined;
  entry: Record<string, unknown>;
  offer?: Offer;
  /** Whether `root` is a copy that Claude Code made, which the next update replaces. */
  isCopy?: boolean;
  renamedTo?: string | undefined;
  notes?: PluginNote[];
  fault: PluginFault | undefined;
}

export function splitKey(key: string): { name: string; marketplace: string } {
  const at = key.lastIndexOf('@');
  return at < 0 ? { name: key, marketplace: '' } : { name: key.slice(0, at), marketplace: key.slice(at + 1) };
}

export const isValidKey = (key: string): boolean => /^[a-z0-9][\w.-]*@[a-z0-9][\w.-]*$/i.test(key);

/** The folder that holds one copy for each version of a plugin. */
export function cachedCopies(pluginsFolder: Entry, key: string): Entry {
  const { name, marketplace } = splitKey(key);
  return pluginsFolder.child(`cache/${marketplace}/${name}`);
}

export const isPluginOn = (plugin: Plugin, settings: Settings): boolean =>
  (settings.enabledPlugins.get(plugin.key)?.value ?? plugin.onByDefault) === true;
