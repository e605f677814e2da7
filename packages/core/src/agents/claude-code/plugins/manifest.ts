import type { Entry, Open } from '../../../base/entry.ts';
import {
  anyOf,
  arrayOf,
  check,
  type Expectation,
  each,
  flag,
  ifObject,
  list,
  mapOf,
  matching,
  nonEmptyText,
  oneOf,
  shape,
  tagged,
  text,
  texts,
  url,
  whole,
} from '../../../base/expectations.ts';
import { listOf, recordOf, textOf } from '../../../base/json.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import { readCheckedJson } from './checked-json.ts';
import { entryHooks, PARTS } from './part-expectations.ts';
import { type ContentFault, type Dependency, type Plugin, splitKey } from './plugin.ts';

const name = matching('a name without blanks', /^[^\s<>\p{C}]+$/u);
const person = {
  ...shape(each(text, 'email url'), { name: nonEmptyText }),
  expected: 'an object such as { "name": "Your name" }',
};
const GIT_VERSION = { ref: text, sha: matching('a whole commit id of 40 lower-case characters', /^[a-f0-9]{40}$/) };

const REMOTE_SOURCE = tagged('source', {
  github: shape(GIT_VERSION, { repo: text }),
  url: shape(GIT_VERSION, { url: text }),
  'git-subdir': shape(GIT_VERSION, { url: text, path: nonEmptyText }),
  npm: shape({ version: text, registry: matching('an http or https URL', /^https?:\/\/\S+$/i) }, { package: text }),
  archive: shape(
    { sha256: matching('64 hexadecimal characters', /^[a-f0-9]{64}$/i) },
    { url: matching('an https URL', /^https:\/\/\S+$/i) },
  ),
  command: shape(
    { timeout: whole(1, 600), mode: oneOf('copy', 'link') },
    { command: matching('printable ASCII without four blanks in a row', /^(?!.* {4})[ -~]+$/) },
  ),
});

const relevance = ifObject({
  topic: matching('text of at most 64 characters', /^.{0,64}$/s),
  signals: shape({
    ...each(texts, 'cli hosts cwd filesRead'),
    manifestDeps: arrayOf(shape({}, each(text, 'file pattern'))),
  }),
});

/** A manifest that breaks this stops its whole plugin. Wrong values in the fields for display are forgiven. */
export const MANIFEST = shape(PARTS, { name });

/** Of a marketplace entry that breaks this, Claude Code keeps only the name. */
export const MARKETPLACE_ENTRY = shape(
  {
    ...PARTS,
    ...each(text, '$schema displayName description repository license category headersHelper'),
    ...each(texts, 'keywords tags'),
    hooks: entryHooks,
    author: person,
    homepage: url,
    relevance,
    strict: flag,
    headers: mapOf(text),
  },
  { source: anyOf(text, REMOTE_SOURCE) },
);

/** A catalogue that breaks this stops every plugin of its marketplace. */
export const catalogueNamed = (name: Expectation): Expectation =>
  shape(
    {
      ...each(text, '$schema description version'),
      metadata: shape(each(text, 'pluginRoot description version')),
      forceRemoveDeletedPlugins: flag,
      allowCrossMarketplaceDependenciesOn: texts,
    },
    { name, owner: person, plugins: list },
  );

/** The manifest is optional, but an invalid one stops the whole plugin from loading. */
export function readManifest(root: Entry): { manifest?: Record<string, unknown>; fault?: ContentFault } {
  const file = manifestOf(root);
  const { value, fault } = readCheckedJson(file, (json) => check(MANIFEST, json, []));
  return {
    ...(value && { manifest: value }),
    ...(fault && { fault: { ...fault, cause: `its manifest is faulty (${fault.cause})`, file: file.path } }),
  };
}

/** A bare name means a plugin of the same marketplace. */
export function dependenciesOf(key: string, declared: unknown): Dependency[] {
  return listOf(declared).map((item) => {
    const fields = recordOf(item);
    const name = textOf(item)?.replace(/@\^.*/, '') ?? textOf(fields.name) ?? '';
    const marketplace = textOf(fields.marketplace) ?? splitKey(key).marketplace;
    return { key: name.includes('@') ? name : `${name}@${marketplace}`, range: textOf(fields.version) };
  });
}

/** Each part's name, its manifest key and its usual place. */
const OTHER_PARTS = [
  ['hooks', 'hooks', 'hooks/hooks.json'],
  ['MCP servers', 'mcpServers', '.mcp.json'],
  ['language servers', 'lspServers', '.lsp.json'],
  ['subagents', 'agents', 'agents'],
  ['output styles', 'outputStyles', 'output-styles'],
  ['monitors', 'monitors', 'monitors'],
  ['programs on the PATH', 'bin', 'bin'],
] as const;

const MINOR_PARTS = ['workflows', 'themes', 'settings', 'channels', 'experimental'];

const partsIn = (root: Entry, declared: Record<string, unknown>): string[] =>
  OTHER_PARTS.filter(([, key, place]) => key in declared || root.child(place).type !== 'missing').map(([part]) => part);

export const hasOtherParts = (root: Entry, declared: Record<string, unknown>): boolean =>
  partsIn(root, declared).length > 0 ||
  MINOR_PARTS.some(
    (key) => key in declared || [key, `${key}.json`].some((place) => root.child(place).type !== 'missing'),
  );

/** Lists what a plugin provides besides skills and commands. Disabling the plugin disables these parts too. */
export function otherPartsOf(open: Open, { root, entry }: Plugin): string[] {
  return root === undefined ? [] : partsIn(open(root), { ...readManifest(open(root)).manifest, ...entry });
}
