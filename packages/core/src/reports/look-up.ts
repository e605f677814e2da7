// Answers "why does this name not run?" for a name as people type it, wherever its file is.
import { splitKey } from '../agents/claude-code/plugins/plugin.ts';
import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import { filesOf } from '../agents/claude-code/snapshot/snapshot.ts';
import type { SearchResult, UnreadSkill } from '../agents/claude-code/unread/unread-skill.ts';
import { count } from '../base/format.ts';
import { baseName, isWithin, parentOf } from '../base/paths.ts';
import type { Skill } from '../model/inventory.ts';
import { type Gap, gapsIn } from '../model/problems.ts';
import { explainUnread, type UnreadExplanation } from './explain-unread.ts';
import { type PluginAnswer, pluginKeys, pluginsCalled, pluginsWithoutFiles } from './look-up-plugins.ts';
import { bestMatches, parseName, type TypedName, withoutEnding } from './typed-name.ts';
import { nearestName, type Why, why } from './why.ts';

const MAX_ANSWERS = 10;

interface UnreadAnswer extends UnreadExplanation {
  name: string;
  file: string;
  code: UnreadSkill['cause']['code'];
}

export interface LookUp extends Why {
  /** Sums up the answer, unless the name's own copies say it all. */
  headline: string | null;
  /** The skills that answer to another form of the name, such as with a plugin's prefix. */
  matches: Why[];
  /** Files of this name where Claude Code does not read. */
  unread: UnreadAnswer[];
  /** The plugins that the name or its prefix means. */
  plugins: PluginAnswer[];
  /** This and `notSearched` are empty if the name has a skill that loads, since nothing is searched then. */
  lookedIn: string[];
  notSearched: Gap[];
}

const fullNameOf = ({ prefix, name }: UnreadSkill): string => (prefix ? `${prefix}:${name}` : name);

const whyExactly = (inventory: Inventory, typed: string): Why => why(inventory, typed.trim().replace(/^\//, ''));

/** The whole answer if a skill of the user's loads under exactly this name, since nothing need be searched then. */
export function lookUpLoaded(inventory: Inventory, typed: string): LookUp | undefined {
  const exact = whyExactly(inventory, typed);
  if (!exact.copies.some(({ file, status }) => file !== null && status !== 'not-loaded')) return undefined;
  return { ...exact, headline: null, matches: [], unread: [], plugins: [], lookedIn: [], notSearched: [] };
}

/** `search` is costly, and is called only if `lookUpLoaded` has no answer. */
export function lookUp(inventory: Inventory, typed: string, search: () => SearchResult): LookUp {
  const { snapshot, skills } = inventory;
  const loaded = lookUpLoaded(inventory, typed);
  if (loaded) return loaded;

  const exact = whyExactly(inventory, typed);
  const wanted = parseName(exact.name);
  const { found, offered, places, gaps } = search();
  const hasCopies = exact.copies.length > 0;
  const plugins = hasCopies ? [] : pluginsCalled(inventory, offered, wanted.plugin);
  const named = itemsCalled(inventory, found, wanted);
  // A plugin's own name stands for all that it holds.
  const wholePlugins = new Set<string | null>(wanted.hasPrefix ? [] : plugins.map(({ key }) => key));
  // Whoever asks for a built-in name may well mean a plugin's skill of that name.
  const matching = exact.copies.some(({ file }) => file !== null)
    ? []
    : skills.filter((skill) => (named.has(skill) || wholePlugins.has(skill.plugin)) && !exact.copies.includes(skill));
  const otherNames = [...new Set(matching.map(({ name }) => name))];
  const unread = found
    .filter((item) => named.has(item) || (item.isMistake && wholePlugins.size > 0 && item.prefix === wanted.own))
    .filter((item) => !repeatsVerdict(item, plugins));
  const isExplained = (key: string): boolean =>
    unread.some(({ cause }) => (cause.code === 'not-installed' || cause.code === 'not-added') && cause.plugin === key);

  const answer = {
    ...exact,
    matches: otherNames.slice(0, MAX_ANSWERS).map((name) => why(inventory, name)),
    unread: unread.slice(0, MAX_ANSWERS).map((item) => ({
      name: fullNameOf(item),
      file: item.file,
      code: item.cause.code,
      ...explainUnread(item, snapshot),
    })),
    plugins: plugins.filter(({ key, status }) =>
      status === 'not-installed' ? !isExplained(key) : status !== 'loaded' || !wanted.hasPrefix,
    ),
    lookedIn: [...snapshot.searched, ...outermost(places, snapshot.searched)],
    notSearched: [
      // The search goes further into the repository than the snapshot did, and has its own gaps there.
      ...gapsIn(snapshot.problems).filter(({ file }) => !places.some((place) => isWithin(place, file))),
      ...gaps,
      ...pluginsWithoutFiles(inventory, offered),
    ],
  };
  if (hasCopies) return { ...answer, headline: null };
  const leftOut = otherNames.length - answer.matches.length + unread.length - answer.unread.length;
  const allNames = [...skills.map(({ name }) => name), ...found.map(fullNameOf)];
  const headline =
    headlineOf(answer, wanted, allNames, pluginKeys(inventory, offered)) +
    (leftOut > 0 ? ` ${count(leftOut)} more are not shown.` : '');
  return { ...answer, headline };
}

/** Whether all that can be said of a file is that its plugin is not installed, which the plugin's verdict says too. */
const repeatsVerdict = ({ cause, fault }: UnreadSkill, plugins: PluginAnswer[]): boolean =>
  !fault &&
  (cause.code === 'not-installed' || cause.code === 'not-added' || cause.code === 'only-cached') &&
  plugins.some(({ key, status }) => key === cause.plugin && status === 'not-loaded');

/** A skill also goes by its front matter name, its folder and the name of its zip file. */
function itemsCalled(
  { skills, snapshot }: Inventory,
  found: UnreadSkill[],
  wanted: TypedName,
): Set<Skill | UnreadSkill> {
  const declared = new Map(filesOf(snapshot).map(({ path, head }) => [path, head?.isMasked ? undefined : head?.name]));
  const namesOf = (item: Skill | UnreadSkill): (string | undefined)[] => {
    if ('cause' in item)
      return [fullNameOf(item), item.kind === 'zip' ? withoutEnding(baseName(item.file)) : item.declaredName];
    const folder = item.file?.endsWith('/SKILL.md') ? baseName(parentOf(item.file)) : undefined;
    return [item.name, declared.get(item.file ?? ''), folder];
  };
  return new Set(bestMatches([...skills, ...found], wanted, namesOf));
}

const loads = ({ status }: PluginAnswer): boolean => status === 'loaded' || status === 'partly-loaded';

function headlineOf(
  answer: Omit<LookUp, 'headline'>,
  { hasPrefix }: TypedName,
  allNames: string[],
  keys: string[],
): string {
  const { name, matches, unread, plugins, notSearched } = answer;
  const blocked = plugins.find((plugin) => !loads(plugin));
  const fails = blocked?.bringsNothing ? 'brings nothing that Claude Code reads' : 'does not load';
  if (hasPrefix && blocked && plugins.length === 1) return `${name} cannot run, because ${blocked.key} ${fails}.`;
  const names = matches.map((match) => match.name).join(', ');
  if (!hasPrefix && plugins.length > 0) {
    if (!plugins.some(loads)) return `${name} is a plugin that ${fails}, so none of its skills can run.`;
    return `${name} is a plugin.${names && ` Ask for a skill by its full name: ${names}.`}`;
  }
  const isMisplaced = ({ status, plugin }: Skill): boolean => status === 'not-loaded' && !plugin;
  if (names && matches.every(({ copies }) => copies.every(isMisplaced)))
    return `${name} is on this machine, but does not load.`;
  if (names) return `Claude Code knows ${name} as ${names}.`;
  if (unread.some(({ code }) => code === 'only-in-lock-file'))
    return `${name} is in a lock file, but is not installed for Claude Code.`;
  if (unread.length > 0) return `${name} is on this machine, but not where Claude Code reads it.`;
  const ofMarketplace = keys.filter((key) => splitKey(key).marketplace === name);
  if (ofMarketplace.length > 0)
    return `${name} is a marketplace, and its plugins are installed one by one. Ask for one, such as ${ofMarketplace.slice(0, 3).join(', ')}.`;
  const meant = nearestName([...allNames, ...keys, ...keys.map((key) => splitKey(key).name)], name);
  return `No skill is called ${name}${notSearched.length > 0 ? ' in what could be searched' : ''}.${meant ? ` Did you mean ${meant}?` : ''}`;
}

/** Leaves out the folders that lie inside another, so that the list stays short. */
const outermost = (folders: string[], listed: string[]): string[] =>
  [...new Set(folders)].filter(
    (folder) =>
      !listed.some((other) => isWithin(other, folder)) &&
      !folders.some((other) => other !== folder && isWithin(other, folder)),
  );
