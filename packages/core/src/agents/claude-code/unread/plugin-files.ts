// The files of plugins and marketplaces that look like skills and that no installed plugin loads.

import type { Entry } from '../../../base/entry.ts';
import { JSON_FILE, listOf, recordOf, textOf } from '../../../base/json.ts';
import { baseName, isWithin, parentOf, relativeInside, resolvePath } from '../../../base/paths.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import { innerPlugins } from '../plugins/content-notes.ts';
import { relativeSource } from '../plugins/locate.ts';
import { marketplaceNameIn } from '../plugins/not-added.ts';
import { isPluginOn, type Plugin, splitKey } from '../plugins/plugin.ts';
import { readPlugin } from '../plugins/read-plugins.ts';
import { prefixOf, type Search } from './search.ts';
import type { Candidate, UnreadCause } from './unread-skill.ts';

/** Repositories keep skills in such folders that their plugin is not meant to load. */
const NOT_SHIPPED = /(^|\/)([._]|(template|example|sample|test|fixture|doc|draft|archive|deprecated)s?(\/|$))/i;

const namesOf = ({ skills, commands }: Plugin): string[] => [...skills, ...commands].map(({ name }) => name);

/** The folder of a cached plugin is named after its version, which is no name for a skill at its top. */
const withRootNamed = (found: Candidate, root: Entry, name: string): Candidate =>
  parentOf(found.file) === root.path ? { ...found, name } : found;

export function searchPlugins(search: Search): void {
  new PluginSearch(search).run();
}

class PluginSearch {
  private readonly search: Search;
  private readonly installed: Map<string, Plugin>;
  /** The names that have a verdict, by plugin, since one skill lies in the marketplace and in each cached version. */
  private readonly judged = new Map<string, Set<string>>();
  /** The names that some entry of a marketplace would load, as `name@marketplace`. */
  private readonly listed = new Set<string>();

  constructor(search: Search) {
    const { plugins, settings } = search.snapshot;
    const isWanted = (plugin: Plugin): boolean =>
      plugin.root !== undefined && (!search.isQuick || Boolean(plugin.offer && isPluginOn(plugin, settings)));
    this.search = search;
    this.installed = new Map(plugins.filter(isWanted).map((plugin) => [plugin.key, plugin]));
    for (const plugin of plugins) this.judged.set(plugin.key, new Set(namesOf(plugin)));
  }

  run(): void {
    const { search } = this;
    const marketplaces = this.marketplaces().map(([name, catalogue]) => this.addOffered(name, catalogue));
    for (const plugin of this.installed.values()) this.addUnlisted(plugin);
    this.addCloned();
    search.addSingleFiles(search.open(search.snapshot.pluginsDir), { scope: 'personal', isMistake: true });
    if (search.isQuick) return;
    for (const [name, catalogue] of this.notAdded()) marketplaces.push(this.addOffered(name, catalogue, false));
    for (const { name, root, plugins } of marketplaces) {
      for (const plugin of plugins) this.addUnlisted(plugin);
      const enters = ({ path }: Entry): boolean => !plugins.some((plugin) => plugin.root === path);
      for (const found of enters(root) ? search.skillsBelow(root, { enters }) : [])
        search.add(found, { cause: { code: 'in-no-plugin', marketplace: name }, scope: 'personal' });
    }
    this.addCached();
  }

  private add(plugin: Pick<Plugin, 'key' | 'prefix'>, found: Candidate, cause: UnreadCause, isMistake = false): void {
    const names = this.judged.get(plugin.key) ?? new Set();
    if (names.has(found.name)) return;
    this.judged.set(plugin.key, names.add(found.name));
    this.search.add(found, { cause, scope: 'personal', prefix: plugin.prefix, isMistake });
  }

  /** Each marketplace's name and catalogue. */
  private marketplaces(): [string, Entry][] {
    const { open, snapshot, isQuick } = this.search;
    const catalogues = new Map<string, Entry>();
    const known = recordOf(open(snapshot.pluginsDir).child('known_marketplaces.json').read(JSON_FILE).value?.value);
    for (const [name, record] of isQuick ? [] : Object.entries(known)) {
      // The record may hold a path of another machine.
      const places = [textOf(recordOf(record).installLocation), `${snapshot.pluginsDir}/marketplaces/${name}`];
      const catalogue = places
        .flatMap((path) => (path ? [open(path), open(path).child('.claude-plugin/marketplace.json')] : []))
        .find(({ type }) => type === 'file');
      if (catalogue) catalogues.set(name, catalogue);
    }
    for (const { key, offer } of this.installed.values())
      if (offer) catalogues.set(splitKey(key).marketplace, open(offer.catalogue));
    return [...catalogues];
  }

  /** The marketplaces that were downloaded or cloned into `plugins`, and that Claude Code has no record of. */
  private notAdded(): Map<string, Entry> {
    const pluginsDir = this.search.open(this.search.snapshot.pluginsDir);
    const added = new Map(this.marketplaces());
    const inUse = new Set([...added.values()].map(({ real }) => real));
    return new Map(
      [...pluginsDir.subfolders(), ...pluginsDir.child('marketplaces').subfolders()].flatMap((folder) => {
        const name = marketplaceNameIn(folder);
        const catalogue = folder.child('.claude-plugin/marketplace.json');
        return name && !added.has(name) && !inUse.has(catalogue.real) ? [[name, catalogue] as const] : [];
      }),
    );
  }

  /** Reads each plugin of a marketplace as if it were installed, and adds what the installed plugins lack. */
  private addOffered(name: string, catalogue: Entry, isAdded = true): { name: string; root: Entry; plugins: Plugin[] } {
    const { search, installed } = this;
    const folder = parentOf(catalogue.path);
    const root = search.lookIn(search.open(baseName(folder) === '.claude-plugin' ? parentOf(folder) : folder));
    const { value: json, fault } = catalogue.read(JSON_FILE);
    if (!search.isQuick && (fault || json.error)) search.skip(catalogue.path, 'Its list of plugins cannot be read.');
    const { plugins: entries, metadata } = recordOf(json?.value);
    const sourcesInUse = new Set(
      [...installed.values()].flatMap(({ key, entry }) => (splitKey(key).marketplace === name ? [entry.source] : [])),
    );

    const plugins = listOf(entries)
      .map(recordOf)
      .flatMap((entry) => {
        if (!textOf(entry.name) || (search.isQuick && !sourcesInUse.has(entry.source))) return [];
        const key = `${entry.name}@${name}`;
        const source = relativeSource(textOf(entry.source), textOf(recordOf(metadata).pluginRoot));
        const path = source === undefined ? undefined : resolvePath(root.path, source);
        const copy = path !== undefined && isWithin(root.path, path) ? search.open(path) : undefined;
        const hasFiles = copy?.type === 'directory';
        const own = installed.get(key);
        const notAddedAt = isAdded ? undefined : root.path;
        if (!own) search.result.offered.push({ key, catalogue: catalogue.path, hasFiles, notAddedAt });
        if (!hasFiles) return [];

        const location = { key, root: copy, boundary: root.real, entry, fault: undefined };
        const plugin = readPlugin({ problems: [], entriesSeen: 0 }, location);
        const version = plugin.version ?? textOf(entry.version);
        const isSameVersion = version !== undefined && version === baseName(own?.root ?? '');
        let cause: UnreadCause = { code: 'not-installed', plugin: key };
        if (own) cause = { code: 'only-in-marketplace', plugin: key, isSameVersion };
        else if (!isAdded) cause = { code: 'not-added', plugin: key, directory: root.path };
        // A skill at a plugin's top can take its folder's name, which is the version in the installed copy.
        const hasRootSkill = own?.skills.some((skill) => parentOf(skill.path) === own.root);
        for (const file of [...plugin.commands, ...plugin.skills]) {
          this.listed.add(`${file.name}@${name}`);
          if (hasRootSkill && file.kind === 'skill' && parentOf(file.path) === copy.path) {
            this.judged.get(key)?.add(file.name).add(plugin.prefix);
            continue;
          }
          this.add(
            plugin,
            { name: file.name, kind: file.kind, file: file.path, fault: file.fault },
            cause,
            isSameVersion && !file.fault,
          );
        }
        return plugin;
      });
    return { name, root, plugins };
  }

  /** Adds what lies in a plugin's folder where neither the defaults, its manifest nor its entry lead. */
  private addUnlisted(plugin: Plugin): void {
    const { search } = this;
    const { key, prefix, skills } = plugin;
    const root = search.open(plugin.root ?? '');
    const isInstalled = this.installed.get(key) === plugin;
    if (isInstalled || !this.installed.has(key))
      for (const folder of [root, root.child('skills')])
        search.addZipsIn(folder, { scope: 'personal', prefix, isMistake: isInstalled && folder !== root });

    const bringsNothing = plugin.notes.some(({ loses }) => loses === 'all');
    // A plugin that works may ship commands for other agents on purpose.
    if (isInstalled)
      search.addOtherFormats(root.child('commands'), { scope: 'personal', prefix, isMistake: bringsNothing });
    for (const inner of bringsNothing ? innerPlugins(root) : []) {
      const cause = { code: 'inner-plugin', plugin: key, directory: inner.path } as const;
      for (const item of [...search.skillsBelow(inner, { depth: 2 }), ...search.commandsBelow(inner.child('commands'))])
        this.add({ key, prefix: prefixOf(inner) }, withRootNamed(item, inner, prefixOf(inner)), cause);
    }

    const found = [
      ...search.skillsBelow(root, { depth: search.isQuick ? 3 : 6 }),
      ...['commands', '.claude-plugin/commands', '.claude/commands'].flatMap((path) =>
        search.commandsBelow(root.child(path)),
      ),
    ];
    for (const candidate of found.map((item) => withRootNamed(item, root, prefix))) {
      const { name, kind, file } = candidate;
      // Those that load end here, before the search for an outer skill, which goes through all of them.
      if (this.judged.get(key)?.has(name)) continue;
      // Entries can share a folder, and then this is another plugin's skill.
      if (this.listed.has(`${name}@${splitKey(key).marketplace}`) || file === plugin.ownSkill) continue;
      const path = relativeInside(root.path, kind === 'skill' ? parentOf(file) : file) ?? '';
      const outer = skills.find((skill) => parentOf(skill.path) !== root.path && isWithin(parentOf(skill.path), file));
      const isInDefaultFolder = kind === 'skill' ? /^skills\/[^/]+$/.test(path) : path.startsWith('commands/');
      // Adding a manifest beside an entry that is not strict would fail the whole plugin.
      const by = plugin.entry.strict === false || `${kind}s` in plugin.entry ? 'entry' : 'manifest';
      let cause: UnreadCause = { code: 'outside-plugin-folders', plugin: key, path, by };
      if (outer) cause = { code: 'inside-skill', outer: outer.name };
      else if (isInDefaultFolder)
        cause = { code: 'left-out', plugin: key, path, by: kind === 'skill' ? 'entry' : 'manifest' };
      const isForgotten = kind === 'skill' && (isInDefaultFolder || skills.length === 0) && !NOT_SHIPPED.test(path);
      const isMisplaced = path.startsWith('.claude-plugin/') || (bringsNothing && path.startsWith('.claude/'));
      this.add(plugin, candidate, cause, isInstalled && !outer && (isForgotten || isMisplaced));
    }
    if (isInstalled && !search.isQuick)
      for (const found of search.commandsBelow(root.child('agents'))) this.add(plugin, found, { code: 'subagent' });
  }

  /** Adds the plugins that were cloned into `plugins` by hand, unless they are installed too or in a marketplace. */
  private addCloned(): void {
    const { search } = this;
    const { pluginsDir, plugins } = search.snapshot;
    for (const folder of search.open(pluginsDir).list().value ?? []) {
      if (folder.type !== 'directory' || /^(cache|data|marketplaces)$|^\./.test(folder.name)) continue;
      if (this.marketplaces().some(([, catalogue]) => isWithin(folder.real, catalogue.real))) continue;
      for (const clone of manifestOf(folder).type === 'file' ? [folder] : innerPlugins(folder)) {
        if (plugins.some(({ prefix }) => prefix === prefixOf(clone))) continue;
        for (const found of search.skillsBelow(clone.child('skills'), { depth: 1 }))
          search.addLoose(found, 'personal', true);
        search.addLooseCommands(clone, 'personal', true);
      }
    }
  }

  /** Adds the other versions in the cache, and the folders that someone put into `plugins` by hand. */
  private addCached(): void {
    const { search } = this;
    const pluginsDir = search.open(search.snapshot.pluginsDir);
    for (const marketplace of pluginsDir.child('cache').subfolders()) {
      for (const versions of marketplace.subfolders()) {
        const key = `${versions.name}@${marketplace.name}`;
        const own = this.installed.get(key);
        for (const copy of versions.subfolders().filter(({ path }) => path !== own?.root)) {
          const cause: UnreadCause = own
            ? { code: 'other-version', plugin: key, version: copy.name }
            : { code: 'only-cached', plugin: key };
          for (const found of [
            ...search.skillsBelow(copy, { depth: 4 }),
            ...search.commandsBelow(copy.child('commands')),
          ])
            this.add({ key, prefix: own?.prefix ?? versions.name }, withRootNamed(found, copy, versions.name), cause);
        }
      }
    }
    const enters = ({ path, name }: Entry): boolean =>
      !search.result.places.includes(path) && !(parentOf(path) === pluginsDir.path && /^(cache|data)$/.test(name));
    for (const found of search.skillsBelow(pluginsDir, { depth: 5, enters })) search.addLoose(found, 'personal');
    for (const folder of search.folders(pluginsDir, { depth: 3, enters })) search.addLooseCommands(folder, 'personal');
  }
}
