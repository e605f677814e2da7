import { COMMIT_LENGTH, commitOf, versionOf } from '../../../agents/claude-code/plugins/cached-copy.ts';
import { pathsIn } from '../../../agents/claude-code/plugins/components.ts';
import { usableEntry } from '../../../agents/claude-code/plugins/locate.ts';
import { dependenciesOf, readManifest } from '../../../agents/claude-code/plugins/manifest.ts';
import { commandSourceFault } from '../../../agents/claude-code/plugins/marketplace-policy.ts';
import { findEntry } from '../../../agents/claude-code/plugins/marketplaces.ts';
import { splitKey } from '../../../agents/claude-code/plugins/plugin.ts';
import type { Entry } from '../../../base/entry.ts';
import { recordOf, textOf, textsIn } from '../../../base/json.ts';
import { isWithin } from '../../../base/paths.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Fetched } from '../../../model/pack.ts';
import { LEAVES_SKILL } from '../../../packs/sources/skill-files.ts';
import { repositoryIn } from './git-address.ts';
import { type FoundMarketplace, refusalOf } from './marketplaces.ts';
import type { PluginPlanner } from './request.ts';

/** A plugin as its marketplace offers it. */
export interface OfferedPlugin {
  key: string;
  /** Undefined if its files cannot be read beforehand. */
  files: Entry | undefined;
  /** Claude Code copies what a link leads to, if that is inside this folder. */
  boundary: string | undefined;
  /** Whether it loads from the marketplace's own folder. */
  isInPlace: boolean;
  version: string | undefined;
  unread: string | null;
  startsOff: boolean;
  /** The plugins that Claude Code installs with it. */
  needs: string[];
}

type Files = Pick<OfferedPlugin, 'files' | 'boundary' | 'unread'> & { commit?: string | null | undefined };

const UNREAD_SOURCES: Record<string, string> = { npm: 'an npm package', archive: 'an archive to download' };

export async function offeredPlugin(
  planner: PluginPlanner,
  marketplace: FoundMarketplace,
  key: string,
): Promise<OfferedPlugin> {
  const { entry, source, notes } = usableEntry(marketplace, listedEntry(marketplace, key));
  const fault = notes[0] ?? commandSourceFault(planner.context.layers, recordOf(entry.source));
  if (fault) throw refusalOf(fault);
  // Claude Code wants a person to accept such a command, and Skillscope does not answer for them.
  if (recordOf(entry.source).source === 'command' || entry.headersHelper)
    throw new Refusal(
      `Its marketplace gets it by running a command on this machine, so its files cannot be read beforehand and nothing about it was checked. To see that command and decide, run \`claude plugin install ${key}\` or \`claude plugin update ${key}\` yourself.`,
    );

  const { commit, ...found } =
    source === undefined
      ? await filesElsewhere(planner, recordOf(entry.source))
      : filesIn(marketplace.root, source, marketplace.fetched);
  const manifest = found.files && readManifest(found.files).manifest;
  const reachable = [marketplace.name, ...textsIn(marketplace.catalogue.allowCrossMarketplaceDependenciesOn)];
  const byCommit = commit?.slice(0, COMMIT_LENGTH);
  return {
    key,
    ...found,
    isInPlace: source !== undefined && marketplace.isLocal,
    version: (found.files && versionOf(found.files)) || textOf(entry.version) || byCommit,
    startsOff: (entry.defaultEnabled ?? manifest?.defaultEnabled) === false,
    needs: [manifest, entry]
      .flatMap((fields) => dependenciesOf(key, fields?.dependencies))
      .map((dependency) => dependency.key)
      .filter((needed) => reachable.includes(splitKey(needed).marketplace)),
  };
}

function listedEntry(marketplace: FoundMarketplace, key: string): Record<string, unknown> {
  const { name } = splitKey(key);
  const listed = findEntry(marketplace, name);
  if (listed?.name === name) return listed;
  if (listed) throw new Refusal(`Its marketplace has renamed it. Add ${listed.name}@${marketplace.name} instead.`);
  const names = [...marketplace.entries.keys()].map(String).reverse();
  const alike = names.length > 10 ? names.filter((other) => other.toLowerCase().includes(name.toLowerCase())) : names;
  const offered = alike.length > 0 ? ` It has ${alike.slice(0, 10).join(', ')}.` : '';
  const isCopy = !marketplace.isLocal && !marketplace.fetched;
  const refresh = isCopy ? ` If it is new, run \`claude plugin marketplace update ${marketplace.name}\`.` : '';
  throw new Refusal(`The marketplace ${marketplace.name} lists no plugin called ${name}.${offered}${refresh}`);
}

async function filesElsewhere({ context, fetch }: PluginPlanner, source: Record<string, unknown>): Promise<Files> {
  if (!['github', 'url', 'git-subdir'].includes(String(source.source))) {
    const kind = UNREAD_SOURCES[String(source.source)] ?? 'from a kind of source that Skillscope does not know';
    return { files: undefined, boundary: undefined, unread: `it is ${kind}` };
  }
  const fetched = await fetch(repositoryIn(source), textOf(source.sha));
  const path = source.source === 'git-subdir' ? (textOf(source.path) ?? '') : '';
  const found = filesIn(context.open(fetched.root), path, fetched);
  return { ...found, boundary: found.files?.real };
}

function filesIn(top: Entry, path: string, fetched: Fetched | undefined): Files {
  const [folder] = pathsIn(top, path);
  const commit = fetched ? fetched.commit : commitOf(top);
  // Claude Code fetches submodules, and Skillscope does not. Neither keeps a link that leads out.
  const lacking = fetched?.leftOut.find((left) => {
    const place = top.child(left.path).path;
    return folder && left.because !== LEAVES_SKILL && (isWithin(folder.path, place) || isWithin(place, folder.path));
  });
  const unread = lacking ? `${lacking.path} was left out, since ${lacking.because}` : null;
  if (folder?.type === 'directory' && isWithin(top.real, folder.real))
    return { files: folder, boundary: top.real, unread, commit };
  if (unread) return { files: undefined, boundary: undefined, unread, commit };
  throw new Refusal(`Its source has no folder ${path}. The marketplace's owner has to correct its entry.`);
}
