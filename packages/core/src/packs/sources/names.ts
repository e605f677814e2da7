import { foldCase } from '../../base/path-spelling.ts';

/** Includes the spellings that Windows and macOS take for `.git`. */
const isGitFolder = (name: string): boolean => /^(\.git|git~1)[. ]*(:.*)?$/i.test(name.replace(/\p{Cf}/gu, ''));

const WINDOWS_REFUSES = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Why nothing may be written at this path of a source, as a clause. */
export function faultOfPath(path: string, platform?: string): string | undefined {
  const names = path.split('/');
  if (/^[a-z]:/i.test(path) || names.some((name) => name === '' || name === '.' || name === '..'))
    return 'its name leads out of its folder';
  if (/[\\\p{Cc}\p{Cs}\ufffd]/u.test(path)) return 'its name has a backslash, a control character or is not UTF-8';
  if (names.some(isGitFolder)) return 'it belongs to git';
  if (path.length > 800 || names.some((name) => name.length > 85 && new TextEncoder().encode(name).length > 255))
    return 'its name is too long';
  if (platform === 'win32' && names.some((name) => WINDOWS_REFUSES.test(name)))
    return 'Windows does not allow its name';
  return undefined;
}

/** The paths of one tree. It takes none that a file system which ignores case would confuse with an earlier one. */
export class TakenPaths {
  private readonly taken = new Map<string, string>();

  get size(): number {
    return this.taken.size;
  }

  /** Takes the path of a file or a link and of its folders, or says why not. */
  take(path: string): string | undefined {
    const names = path.split('/');
    let above = '';
    for (const [index, name] of names.entries()) {
      const isFolder = index < names.length - 1;
      const key = foldCase(above + name);
      above += isFolder ? `${name}/` : name;
      const earlier = this.taken.get(key);
      if (earlier !== undefined && (earlier !== above || !isFolder)) return `its name collides with ${earlier}`;
      this.taken.set(key, above);
    }
    return undefined;
  }
}
