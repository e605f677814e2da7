import type { Format } from './entry.ts';

const utf8 = new TextDecoder();

/** Decodes as Claude Code does for skills: always as UTF-8, dropping any byte order mark. */
export const decode = (bytes: Uint8Array): string => utf8.decode(bytes);

const exactUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Decodes text so that it encodes back to the same bytes. Gives undefined for a file that is not UTF-8. */
export function decodeExactly(bytes: Uint8Array): string | undefined {
  try {
    return exactUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Removes the byte order mark from text that did not pass through `decode`, such as text sent by the page. */
export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

export const hasBom = (bytes: Uint8Array): boolean => bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;

/** In UTF-16, every other byte of plain text is zero. */
export const isUtf16 = (bytes: Uint8Array): boolean => bytes.subarray(0, 8).includes(0);

export const TEXT_FILE: Format<string> = { maxBytes: 1_048_576, parse: decode };

/** The one-based line on which `offset` lies. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export const withLineEdited = (text: string, line: number, edit: (old: string) => string): string =>
  text
    .split('\n')
    .map((old, index) => (index === line - 1 ? edit(old) : old))
    .join('\n');

const UNSAFE = /[^\P{Cc}\n\t]|[\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Makes untrusted text safe to display by escaping control and text-direction characters. */
export const visible = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** Like `visible`, but also escapes line breaks and tabs, so that a name or path cannot forge a line of output. */
export const visibleLine = (text: string): string => visible(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');

/** CRLF if every line has it. In any other text, a stray CR counts as a character of its line. */
export const lineEndOf = (text: string): string => (text.includes('\r\n') && !/(?<!\r)\n/.test(text) ? '\r\n' : '\n');

/** Each line keeps its line end, so that joining them gives the text back. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
