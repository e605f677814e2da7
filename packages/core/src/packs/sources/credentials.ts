/** `url` without its password, token or query. The user name of an ssh URL is an account, such as `git`, and stays. */
export function urlWithoutCredentials(url: string): string {
  const [, scheme, rest] = /^([a-z][\w+.-]*:\/\/)(.*)$/is.exec(url) ?? [];
  if (!scheme || rest === undefined) return url.replace(/^([^/:@]+):[^/]*@(?=[^/:@]+:)/, '$1@');
  if (/^file:/i.test(scheme)) return url;
  // A password that was not encoded can hold a slash, so after `name:` all up to the last @ goes, unless it is a port.
  const hasPassword = /^[^/:@[]*:(?!\d*(\/|$))/.test(rest);
  const [userInfo = ''] = (hasPassword ? /^.*@/s : /^[^/?]*@/).exec(rest) ?? [];
  const account = /ssh/i.test(scheme) ? userInfo.replace(/:.*@/s, '@') : '';
  return scheme + account + rest.slice(userInfo.length).replace(/\?.*/s, '');
}

/** For messages of git, which quote URLs. */
export const textWithoutCredentials = (text: string): string =>
  text.replace(/\b[a-z][\w+.-]{0,20}:\/\/\S*[^\s'":.,]/gi, urlWithoutCredentials);
