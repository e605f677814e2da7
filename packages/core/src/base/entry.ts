import { count } from './format.ts';

/**
 * A path on disk, with its type and contents. The core package reads the disk only through this interface. Links are
 * followed. Paths are absolute and use forward slashes on every platform.
 */
export interface Entry {
  readonly path: string;
  readonly name: string;
  /** Where the path leads once every link is followed. */
  readonly real: string;
  readonly isLink: boolean;
  /** The target of a link as it is stored, without resolving it. */
  readonly linkTarget: string | undefined;
  readonly type: EntryType;
  /** Whether it is a file that its owner may run. */
  readonly isExecutable: boolean;
  /** The bytes of a file, and otherwise 0. */
  readonly size: number;
  /** Why a `broken` entry cannot be resolved. */
  readonly fault: FileFault | undefined;
  /** `name` may hold slashes. */
  child(name: string): Entry;
  /** With `fileNames`, plain files of other names may be left out, which spares a system call for each. */
  list(fileNames?: RegExp): Read<Entry[]>;
  /** Lists subfolders, without links. This is cheaper than `list` and unaffected by files being added or removed. */
  subfolders(): Entry[];
  /** Why `subfolders` gave nothing, if it was called and failed. */
  readonly subfoldersFault: FileFault | undefined;
  read<T>(format: Format<T>): Read<T>;
}

export type EntryType = 'file' | 'directory' | 'special' | 'missing' | 'broken';

export type Open = (path: string) => Entry;

/** How to read one kind of file. Only the parsed value is kept, and `bytes` is reused afterwards. */
export interface Format<T> {
  maxBytes: number;
  /** A caller may pass the platform's test for UTF-8, which is much faster than decoding. */
  parse(bytes: Uint8Array, isUtf8?: (bytes: Uint8Array) => boolean): T;
}

export type Read<T> = { value: T; fault?: undefined } | { value?: undefined; fault: FileFault };

export type FileFault =
  | { code: 'missing' }
  // `from` is set if the link's folder is itself reached through a link, which changes where a relative target leads.
  | { code: 'dangling-link'; target: string; from?: string }
  | { code: 'link-cycle' }
  | { code: 'wrong-type'; found: 'file' | 'directory' | 'special' }
  | { code: 'unreadable'; cause: string }
  | { code: 'too-large'; bytes: number; maxBytes: number };

const FOUND = { file: 'a file, not a folder', directory: 'a folder, not a file', special: 'a pipe or a device' };

export const RELINK_STEP = 'Point the link at where the files are now, by their full path, or remove it.';

/** Describes the fault as a clause that can follow a colon. */
export function describeFault(fault: FileFault): string {
  switch (fault.code) {
    case 'missing':
      return 'it does not exist';
    case 'dangling-link':
      return `it links to ${fault.target}, which does not exist${fault.from ? ` when followed from ${fault.from}, where the link really lies` : ''}`;
    case 'link-cycle':
      return 'it is a link that leads back to itself';
    case 'wrong-type':
      return `it is ${FOUND[fault.found]}`;
    case 'unreadable':
      return fault.cause;
    case 'too-large':
      return `it has ${count(fault.bytes)} bytes, and the limit is ${count(fault.maxBytes)}`;
  }
}

/** Whether a folder lists the entry but it cannot be opened, as when its name is not UTF-8. */
export const isUnreadable = ({ fault, isLink }: Entry): boolean => !isLink && fault?.code === 'unreadable';

export const cannotRead = (path: string, fault: FileFault): string => `Cannot read ${path}: ${describeFault(fault)}.`;
