// Where the `skills` CLI looks for skills in a source, in its order.
import type { Entry } from '../../base/entry.ts';
import { isRecord, JSON_FILE, listOf, recordOf, textOf, textsIn } from '../../base/json.ts';
import { isWithin, parentOf, resolvePath } from '../../base/paths.ts';
import { type Visit, walk } from '../../base/walk.ts';
import { SOURCE_LIMITS, tooManyFiles } from './limits.ts';

const AGENTS = `agents claude cline codebuddy codex commandcode continue factory github goose grok iflow junie kilo
  kilocode kimchi kiro minimax mux neovate opencode openhands pi posit/assistant qoder roo trae windsurf zcode zencoder`;
export const AGENT_FOLDERS = AGENTS.split(/\s+/).map((agent) => `.${agent}/skills`);
const CONTAINERS = ['skills', 'skills/.curated', 'skills/.experimental', 'skills/.system', ...AGENT_FOLDERS];
const NOT_ENTERED = new Set(['node_modules', '.git', 'dist', 'build', '__pycache__']);

export const holdsSkill = (folder: Entry): boolean => folder.child('SKILL.md').type !== 'missing';

export function usualPlaces(top: Entry): Entry[] {
  const inside = (folders: Entry[]): Entry[] => folders.filter((folder) => isWithin(top.real, folder.real));
  return [
    ...placesBelow(top, 1),
    ...inside(CONTAINERS.map((path) => top.child(path))).flatMap((folder) => placesBelow(folder, 3)),
    ...inside(pluginFolders(top)).flatMap((folder) => placesBelow(folder, 1)),
  ];
}

const isEntered = ({ isLink, name }: Entry): boolean => !isLink && !NOT_ENTERED.has(name);

/** Also has folders that are links, so that they can be reported. */
const placesBelow = (top: Entry, levels: number): Entry[] =>
  placesAmong(walk(top, { enters: ({ entry, depth }) => depth < levels && isEntered(entry) && !holdsSkill(entry) }));

export const allPlaces = (top: Entry): Entry[] =>
  placesAmong(
    walk(top, { enters: ({ depth }) => depth < 5, childrenOf: (folder) => folder.subfolders().filter(isEntered) }),
  );

function placesAmong(visits: Iterable<Visit>): Entry[] {
  const places: Entry[] = [];
  let seen = 0;
  for (const { entry } of visits) {
    if (++seen > SOURCE_LIMITS.files) throw tooManyFiles();
    if (entry.type === 'directory' && holdsSkill(entry)) places.push(entry);
  }
  // The walk is breadth first, and the first of a name must be that of a depth-first search.
  const keyOf = ({ path }: Entry): string => path.replaceAll('/', '\0');
  return places.sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
}

export function jsonIn(top: Entry, path: string): Record<string, unknown> {
  const file = top.child(path);
  return isWithin(top.real, file.real) ? recordOf(file.read(JSON_FILE).value?.value) : {};
}

function pluginFolders(top: Entry): Entry[] {
  const marketplace = jsonIn(top, '.claude-plugin/marketplace.json');
  const pluginRoot = textOf(recordOf(marketplace.metadata).pluginRoot) ?? '.';
  const plugins = listOf(marketplace.plugins)
    .filter(isRecord)
    .filter(({ source }) => source === undefined || typeof source === 'string')
    .map(({ source = '.', skills }) => ({ base: `./${pluginRoot}/${source}`, skills }));
  const paths = [...plugins, { base: '.', skills: jsonIn(top, '.claude-plugin/plugin.json').skills }].flatMap(
    ({ base, skills }) => [
      ...textsIn(skills).map((skill) => parentOf(resolvePath(top.path, `${base}/${skill}`))),
      resolvePath(top.path, `${base}/skills`),
    ],
  );
  return [...new Set(paths)]
    .filter((path) => isWithin(top.path, path))
    .map((path) => top.child(path.slice(top.path.length)));
}
