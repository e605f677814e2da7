import { withoutCredentials } from '../source-names.ts';

/** A URL that can be stored and still be fetched: it keeps the user name of ssh, which names an account. */
export function urlWithoutCredentials(url: string): string {
  const [, scheme = '', account] =
    /^(ssh:\/\/)([\w.-]+)(?::[^/]*)?@/i.exec(url) ?? /^()([\w.-]+)@[\w.-]+:/.exec(url) ?? [];
  const bare = withoutCredentials(url);
  return account ? `${scheme}${account}@${bare.slice(scheme.length).replace(/^git@/, '')}` : bare;
}

/** For messages of git, which quote URLs. */
export const textWithoutCredentials = (text: string): string =>
  text.replace(/\b[a-z][\w+.-]{0,20}:\/\/\S*[^\s'":.,]/gi, withoutCredentials);
