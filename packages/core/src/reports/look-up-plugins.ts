// What the answer for a name says about whole plugins, above all those that have no files on this machine.
import { splitKey } from '../agents/claude-code/plugins/plugin.ts';
import type { Inventory } from '../agents/claude-code/resolve/inventory.ts';
import type { OfferedPlugin } from '../agents/claude-code/unread/unread-skill.ts';
import { groupBy } from '../base/collections.ts';
import { plural } from '../base/format.ts';
import type { Gap } from '../model/problems.ts';
import { addAndInstallStep, installStep } from './explain-unread.ts';
import { type PluginVerdict, pluginVerdicts } from './plugins.ts';
import type { Explanation } from './reasons/explanation.ts';

export interface PluginAnswer {
  key: string;
  status: PluginVerdict['status'] | 'not-installed';
  bringsNothing?: true;
  explanations: Explanation[];
}

/** The plugins called `name`: those that the setup knows or, failing that, those that a marketplace offers. */
export function pluginsCalled(inventory: Inventory, offered: OfferedPlugin[], name: string): PluginAnswer[] {
  const known = pluginVerdicts(inventory, name).map(({ key, status, bringsNothing, explanations }) => ({
    key,
    status,
    ...(bringsNothing && { bringsNothing }),
    explanations,
  }));
  if (known.length > 0) return known;
  const isCalled = ({ key }: OfferedPlugin): boolean =>
    [key, splitKey(key).name].some((own) => own.toLowerCase() === name.toLowerCase());
  const called = offered.filter(isCalled);
  // People take a repository's name for its marketplace's.
  if (called.length === 0 && name.lastIndexOf('@') > 0)
    return pluginsCalled(inventory, offered, name.slice(0, name.lastIndexOf('@')));
  return called.map(({ key, catalogue, hasFiles, notAddedAt }) => {
    const lack = notAddedAt ? 'that marketplace is not added to Claude Code' : 'it is not installed here';
    const next = notAddedAt ? addAndInstallStep(key, notAddedAt) : installStep(key);
    const cause = `A marketplace offers ${key}, but ${lack}.${hasFiles ? '' : ' Its files are not on this machine, so its skills are unknown.'}`;
    return {
      key,
      status: 'not-installed',
      explanations: [{ tone: 'warn', cause, next, file: catalogue }],
    };
  });
}

/** The key of every plugin that the setup knows or that a marketplace offers. */
export const pluginKeys = (inventory: Inventory, offered: OfferedPlugin[]): string[] => [
  ...new Set([...pluginVerdicts(inventory), ...offered].map(({ key }) => key)),
];

/** A plugin without files may hold any name, so it counts as not searched. */
export function pluginsWithoutFiles(inventory: Inventory, offered: OfferedPlugin[]): Gap[] {
  const wanted = pluginVerdicts(inventory).filter(({ root, status }) => status === 'not-loaded' && root === undefined);
  const remote = groupBy(
    offered.filter(({ hasFiles }) => !hasFiles),
    ({ catalogue }) => catalogue,
  );
  return [
    ...wanted.map(({ key, explanations: [first] }) => ({
      file: first?.file ?? inventory.snapshot.pluginsDir,
      message: [`${key} has no installed files to search.`, first?.cause, first?.next].filter(Boolean).join(' '),
    })),
    ...[...remote].map(([file, plugins]) => ({
      file,
      message: `It offers ${plural(plugins.length, 'plugin')} whose files are not on this machine.`,
    })),
  ];
}
