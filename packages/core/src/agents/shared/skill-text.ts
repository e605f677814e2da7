import { CORE_SCHEMA, load, YAMLException } from 'js-yaml';
import type { Format } from '../../base/entry.ts';
import { isRecord } from '../../base/json.ts';
import { decode, hasBom, isUtf16, lineAt } from '../../base/text.ts';
import { anyTag, MAX_DEPTH, withoutStackTraces } from '../../skill-file/lenient-load.ts';
import type { Fields } from '../../skill-file/yaml.ts';
import { plainFields } from './plain-fields.ts';

export type Yaml = { fields: Fields; fault?: undefined } | { fields?: undefined; fault: YamlFault };

export interface YamlFault {
  cause: string;
  /** In the file, where the front matter starts on line 2. */
  line: number;
}

/** What the other agents need of a skill file. It is read and parsed once for all of them. */
export interface SkillText {
  hasBom: boolean;
  isUtf8: boolean;
  isUtf16: boolean;
  fences: 'none' | 'unclosed' | 'closed';
  /** The front matter, with plain line breaks and none at its end. */
  block: string;
  /** The front matter as strict YAML, before any agent's repairs. */
  yaml: Yaml;
  /** The first three lines of the body that are not blank or headings. Read only if there is no description. */
  opening: string;
  /** The start of the file, kept only if the agents may disagree on where its front matter lies. */
  oddHead: string | undefined;
}

/** The lines that open and close front matter, with their line breaks. */
export interface Fences {
  opening: RegExp;
  closing: RegExp;
}

export const USUAL_FENCES: Fences = { opening: /^---[ \t]*\r?\n/, closing: /\r?\n---[ \t]*(?:\r?\n|$)/ };
export const BARE_OPENING = /^---\r?\n/;
const ANY_OPENING = /^[ \t]*---/;
const MAX_OPENING = 1024;

const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

export const SKILL_TEXT: Format<SkillText> = {
  maxBytes: 16 * 1_048_576,
  parse(bytes, isUtf8 = decodesAsUtf8) {
    const head = decodeHead(bytes);
    const { fences, block, body } = split(head);
    const isOdd = fences === 'closed' ? block.includes('---') || !BARE_OPENING.test(head) : ANY_OPENING.test(head);
    const yaml = parseBlock(block);
    const needsBody = yaml.fields !== undefined && yaml.fields.description === undefined && body !== undefined;
    return {
      hasBom: hasBom(bytes),
      isUtf8: isUtf8(bytes),
      isUtf16: isUtf16(bytes),
      fences,
      block,
      yaml,
      opening: needsBody ? openingOf(split(decode(bytes)).body ?? '') : '',
      oddHead: isOdd ? head : decodeUtf16(bytes),
    };
  },
};

/** Decodes little more than the front matter, because a cached substring keeps its whole text in memory. */
function decodeHead(bytes: Uint8Array): string {
  for (let length = 1024; length < bytes.length; length *= 4) {
    const text = decode(bytes.subarray(0, length));
    if (!ANY_OPENING.test(text) || USUAL_FENCES.closing.exec(text)?.[0].endsWith('\n')) return text;
  }
  return decode(bytes);
}

function decodeUtf16(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  return bytes[0] === 0xfe && bytes[1] === 0xff ? new TextDecoder('utf-16be').decode(bytes) : undefined;
}

/** The file as an agent sees it that has other fences than the usual ones, or that reads UTF-16. */
export function withFences(text: SkillText, ownFences: Fences): SkillText {
  if (text.oddHead === undefined) return text;
  const { fences, block } = split(text.oddHead, ownFences);
  return { ...text, fences, block, yaml: block === text.block ? text.yaml : parseBlock(block) };
}

function split(text: string, fences = USUAL_FENCES): Pick<SkillText, 'fences' | 'block'> & { body?: string } {
  const start = fences.opening.exec(text)?.[0].length;
  if (start === undefined) return { fences: 'none', block: '', body: text };
  const closing = fences.closing.exec(text);
  const block = text.slice(start, closing?.index).replaceAll('\r\n', '\n');
  if (!closing) return { fences: 'unclosed', block };
  return { fences: 'closed', block, body: text.slice(closing.index + closing[0].length) };
}

function decodesAsUtf8(bytes: Uint8Array): boolean {
  try {
    strictUtf8.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

const openingOf = (body: string): string =>
  body
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
    .slice(0, 3)
    .join(' ')
    .slice(0, MAX_OPENING);

const WITH_TAGS = CORE_SCHEMA.extend({ explicit: anyTag });

/** Parses YAML 1.2. Unless they are allowed, a tag such as `!note` and a key given twice are faults. */
export function parseBlock(block: string, allows: { tags?: boolean; duplicates?: boolean } = {}): Yaml {
  const fields = plainFields(block);
  if (fields) return { fields };
  const schema = allows.tags ? WITH_TAGS : CORE_SCHEMA;
  try {
    const value =
      withoutStackTraces(() => load(block, { schema, json: allows.duplicates === true, maxDepth: MAX_DEPTH })) ?? {};
    return isRecord(value) ? { fields: value } : { fault: { cause: 'it is not a set of keys and values', line: 2 } };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { fault: { cause: error.reason, line: (error.mark?.line ?? 0) + 2 } };
  }
}

/** A top-level key's line in the file, and the rest of that line as it is written. */
export function writtenField({ block }: SkillText, key: string): { value: string; line: number } | undefined {
  const start = `\n${block}`.indexOf(`\n${key}:`);
  if (start < 0) return undefined;
  const [value = ''] = block.slice(start + key.length + 1).split('\n', 1);
  return { value: value.trim(), line: lineAt(block, start) + 1 };
}

/** Some parsers read a date without quotes as a date, not as text. */
export const isDate = (text: SkillText, key: string, value: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(value) && writtenField(text, key)?.value === value;
