// The spellings of a git source. They, and the names that result, are those of the `skills` CLI.
import { Refusal } from '../../base/refusal.ts';
import { visibleLine } from '../../base/text.ts';
import type { Source } from '../../model/pack.ts';
import { withoutCredentials } from '../source-names.ts';
import { urlWithoutCredentials } from './credentials.ts';

export type GitSource = Extract<Source, { kind: 'git' }>;
type Place = Pick<GitSource, 'url' | 'ref' | 'subfolder' | 'skill'>;

const SHORTHAND = /^(\w[\w.-]*)\/([\w.-]+?)(?:\.git)?(?:@([^/]+)|\/(.*))?$/;
const SCP_LIKE = /^(?:\w[\w.-]*@)?(?:\w[\w.-]+|\[[\da-f:]+\]):(?![:-]|\/\/)[^\s]+$/i;
const SSH_URL = /^ssh:\/\/(?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[\da-f:]+\])(?::\d+)?\/./i;

export const isCommitId = (text: string): boolean => /^([\da-f]{40}|[\da-f]{64})$/i.test(text);

export function parseGitSource(typed: string): GitSource {
  const [, address = '', ref, skill] = /^([^#]*)(?:#([^@]*)(?:@(.*))?)?$/s.exec(typed) ?? [];
  const place = placeOf(address);
  if (!place) throw notASource(typed);
  return gitSource({ ...place, ref: place.ref || decoded(ref), skill: decoded(skill) || place.skill });
}

/** Checks each part, so that none can pass as an option of git or ssh, or lead out of the repository. */
export function gitSource({ url, ref, subfolder, skill }: { [Key in keyof Place]: Place[Key] | undefined }): GitSource {
  const isAllowed = url && (/^(https?:\/\/[\w[]|file:\/\/\/)/i.test(url) || SSH_URL.test(url) || SCP_LIKE.test(url));
  if (!isAllowed || /\p{Cc}/u.test(url)) throw notASource(url ?? '');
  if (ref && /^[-+/]|[\p{Cc}\s~^:?*[\\]|\.\.|@\{/u.test(ref))
    throw new Refusal(`${visibleLine(ref)} is not the name of a branch, a tag or a commit.`);
  const names = (subfolder ?? '').split(/[/\\]/).filter((name) => name !== '' && name !== '.');
  if (names.includes('..')) throw new Refusal(`The folder ${visibleLine(names.join('/'))} leads out of the source.`);

  const onGitHub = /^https:\/\/github\.com\/([^/]+\/[^/]+)\.git$/.exec(url)?.[1];
  return {
    kind: 'git',
    url,
    lockName: onGitHub ?? url,
    lockType: onGitHub ? 'github' : url.startsWith('https://gitlab.com/') ? 'gitlab' : 'git',
    ...(ref && { ref }),
    ...(names.length > 0 && { subfolder: names.join('/') }),
    ...(skill && { skill }),
  };
}

function placeOf(address: string): Place | undefined {
  const spelled = address
    .replace(/^github:/, '')
    .replace(/^gitlab:/, 'https://gitlab.com/')
    .replace(/^(?=(www\.)?git(hub|lab)\.com\/)/i, 'https://')
    .replace(/^git\+(?=(https?|ssh|file):)/, '');
  if (/^https?:\/\//i.test(spelled)) return placeOnWeb(spelled);
  const [, owner, repository, skill, subfolder] = SHORTHAND.exec(spelled) ?? [];
  if (!owner) return { url: urlWithoutCredentials(spelled) };
  return {
    url: `https://github.com/${owner}/${repository}.git`,
    ...(skill && { skill }),
    ...(subfolder && { subfolder }),
  };
}

function placeOnWeb(address: string): Place | undefined {
  const [, scheme = '', host = '', path = ''] =
    /^(\w+):\/\/([^/]+)(.*?)\/*$/.exec(urlWithoutCredentials(address)) ?? [];
  if (!/^(\w[\w.-]*|\[[\da-f:]+\])(:\d+)?$/i.test(host)) return undefined;
  const hostName = host.toLowerCase().replace(/^www\.(?=git(hub|lab)\.com$)/, '');
  const isWellKnown = /^git(hub|lab)\.com$/.test(hostName);
  const origin = `${isWellKnown ? 'https' : scheme.toLowerCase()}://${hostName}`;
  const withSuffix = (repository: string): string => `${origin}${repository.replace(/\.git$/, '')}.git`;

  if (path.includes('/_git/')) {
    const parameter = (name: string): string => decoded(new RegExp(`[?&]${name}=([^&]*)`).exec(address)?.[1]);
    return { url: origin + path, ref: parameter('version').replace(/^G[BTC]/, ''), subfolder: parameter('path') };
  }
  const [, repository, view, ref, inside] =
    /^(.+?)\/-\/(tree|blob)\/([^/]+)(.*)$/.exec(path) ??
    /^(\/[^/]+\/[^/]+)\/(tree|blob)\/([^/]+)(.*)$/.exec(path) ??
    [];
  if (repository) {
    const subfolder = view === 'blob' ? decoded(inside).replace(/[^/]*$/, '') : decoded(inside);
    return { url: withSuffix(repository), ref: decoded(ref), subfolder };
  }
  if (/\.(zip|skill|tar|tgz|gz|md)$/i.test(path) && (hostName !== 'github.com' || path.split('/').length > 3))
    throw new Refusal('Skillscope fetches only git repositories. Download the file, and give its path.');
  if (hostName !== 'github.com') return { url: isWellKnown ? withSuffix(path) : origin + path };
  const ownerAndName = /^\/[^/]+\/[^/]+/.exec(path)?.[0];
  return ownerAndName ? { url: withSuffix(ownerAndName) } : undefined;
}

function decoded(text = ''): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const notASource = (typed: string): Refusal =>
  new Refusal(
    `${visibleLine(withoutCredentials(typed)) || 'An empty text'} is not a source. Give a folder, a .skill or .zip file, owner/repo, or the https, http, ssh or file URL of a git repository.`,
  );
