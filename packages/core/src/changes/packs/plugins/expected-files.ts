// What `claude plugin` writes, as operations for a preview to apply in memory. The writer never gets them.
import { KNOWN_FILE } from '../../../agents/claude-code/plugins/marketplaces.ts';
import { cachedCopies, type PluginContext } from '../../../agents/claude-code/plugins/plugin.ts';
import { type InstallRecord, readInstallRecords } from '../../../agents/claude-code/plugins/records.ts';
import type { LayerFile } from '../../../agents/claude-code/settings/layers.ts';
import type { Entry } from '../../../base/entry.ts';
import { JSON_FILE, recordOf } from '../../../base/json.ts';
import { isAbsolute, isWithin } from '../../../base/paths.ts';
import { walk } from '../../../base/walk.ts';
import type { Operation } from '../../../model/change.ts';
import { writeText } from '../../write-text.ts';
import { type FoundMarketplace, refusalOf } from './marketplaces.ts';
import type { OfferedPlugin } from './offered.ts';

export class ExpectedFiles {
  private readonly context: PluginContext;
  private readonly records: Map<string, InstallRecord[]>;
  private readonly known: Record<string, unknown>;
  private readonly switches = new Map<LayerFile, Map<string, boolean | undefined>>();
  private readonly copies: Operation[] = [];

  constructor(context: PluginContext) {
    const { byKey, fault } = readInstallRecords(context);
    if (fault) throw refusalOf(fault);
    this.context = context;
    this.records = byKey;
    this.known = { ...recordOf(context.folder.child(KNOWN_FILE).read(JSON_FILE).value?.value) };
  }

  /** The installs of a plugin that count in this project. */
  installsOf(key: string): InstallRecord[] {
    return this.records.get(key)?.filter(({ appliesHere }) => appliesHere) ?? [];
  }

  useMarketplace({ name, source, root, catalogueFile }: FoundMarketplace): void {
    this.known[name] = { source, installLocation: source.source === 'file' ? catalogueFile : root.path };
  }

  /** Puts the plugin in the place of `replaced`, or else after the other installs. */
  install({ key, files, boundary, version }: OfferedPlugin, scope: string, replaced?: InstallRecord): void {
    if (!files) return;
    const fresh = cachedCopies(this.context.folder, key).child((version ?? 'unknown').replace(/[^\w.-]|^\.+$/g, '-'));
    // A skill is known by its path, so with the old folder a new version is not taken for another skill.
    const root = replaced?.root?.type === 'directory' ? replaced.root : fresh;
    this.copies.push(...copyOf(files, root.real, boundary ?? files.real, []));
    const record = {
      scope,
      projectPath: this.context.project ?? undefined,
      ...replaced,
      version,
      root,
      appliesHere: true,
    };
    const own = this.records.get(key) ?? [];
    this.records.set(key, replaced ? own.map((one) => (one === replaced ? record : one)) : [...own, record]);
  }

  uninstall(key: string, record: InstallRecord): void {
    const others = this.records.get(key)?.filter((one) => one !== record) ?? [];
    if (others.length > 0) this.records.set(key, others);
    else this.records.delete(key);
    if (record.root?.type === 'directory' && !others.some(({ root }) => root?.real === record.root?.real))
      this.copies.push(...writeText(`${record.root.real}/.orphaned_at`, null, '0'));
  }

  setSwitch(layer: LayerFile, key: string, value: boolean | undefined): void {
    this.switches.set(layer, (this.switches.get(layer) ?? new Map()).set(key, value));
  }

  operations(): Operation[] {
    const json = (name: string, value: unknown): Operation[] =>
      writeText(this.context.folder.child(name).real, null, JSON.stringify(value));
    const stored = ({ scope, projectPath, version, root }: InstallRecord): object => ({
      scope,
      projectPath,
      version,
      installPath: root?.path ?? '',
    });
    const plugins = Object.fromEntries([...this.records].map(([key, own]) => [key, own.map(stored)]));
    const settings = [...this.switches].flatMap(([{ real, values }, wanted]): Operation[] => {
      const edits = [...wanted]
        .map(([key, to]) => ({ key, from: values.enabledPlugins.get(key), to }))
        .filter(({ from, to }) => from !== to);
      return edits.length > 0 ? [{ type: 'set-keys', file: real, section: 'enabledPlugins', edits }] : [];
    });
    return [
      ...this.copies,
      ...json('installed_plugins.json', { version: 2, plugins }),
      ...json(KNOWN_FILE, this.known),
      ...settings,
    ];
  }
}

/** A link inside the plugin stays, and one to elsewhere in `boundary` becomes a copy. `outer` stops a cycle. */
function copyOf(from: Entry, to: string, boundary: string, outer: string[]): Operation[] {
  const holders = [...outer, from.real];
  const isCopied = ({ isLink, linkTarget = '', real, type }: Entry): boolean =>
    isLink &&
    (type === 'file' || type === 'directory') &&
    isWithin(boundary, real) &&
    (isAbsolute(linkTarget) || !isWithin(from.real, real)) &&
    !holders.some((holder) => isWithin(real, holder));
  const links = from.type === 'directory' ? [...walk(from)].filter(({ entry }) => isCopied(entry)) : [];
  return [
    { type: 'copy', from: from.real, to, relinks: [] },
    ...(outer.length < 2 ? links.flatMap(({ entry, path }) => copyOf(entry, `${to}/${path}`, boundary, holders)) : []),
  ];
}
