import type { Format } from '../base/entry.ts';
import { isRecord, textOf } from '../base/json.ts';
import { decode } from '../base/text.ts';
import type { Reason } from '../model/reasons.ts';
import { cleanText } from './clean-text.ts';
import { SECOND_BLOCK_REACH } from './fences.ts';
import { isTrue } from './fields.ts';
import { opensFrontMatter, readFrontMatter, splitFile } from './front-matter.ts';
import { findLosses } from './losses.ts';
import { pathPatterns } from './path-patterns.ts';

/** The fields that decide how a skill or command is listed and invoked. Text is cleaned as Claude Code cleans it. */
export interface SkillHead {
  name: string | undefined;
  /** Whether YAML parsed `name` as a string, rather than as a number or a list. */
  isNameText?: boolean;
  /** The description, else the body's first line; empty when the file has neither. */
  description: string;
  hasDescription: boolean;
  /** Whether the file has neither a description nor a body. */
  isBlank?: boolean;
  /** Whether the file may hold secrets, so that none of its values may be shown. */
  isMasked?: boolean;
  whenToUse: string;
  closedToModel: boolean;
  closedToUser: boolean;
  paths: string[];
  losses: Reason[];
  /** What `gh skill` adds under `metadata` when it installs a skill. */
  installedFrom?: Record<'repository' | 'ref' | 'tree' | 'localPath', string | undefined>;
  /** Why Claude Code does not load the file at all. */
  fault?: Reason;
}

/** The sizes past which an agent does not load a file. */
interface FileLimits {
  maxBytes: number;
  /** In characters between the fences. */
  maxFrontMatter: number;
}

const MAX_BODY_LINE = 100;

/** Call this once per kind of file and reuse the result, because the file cache is keyed by the format object. */
export const headFormat = ({ maxBytes, maxFrontMatter }: FileLimits): Format<SkillHead> => ({
  maxBytes,
  parse: (bytes) => readHead(decodeHead(bytes), maxFrontMatter),
});

/**
 * Decodes little more than the front matter and the first body line, because a cached substring would keep the whole
 * decoded text in memory.
 */
function decodeHead(bytes: Uint8Array): string {
  for (let length = 768; length < bytes.length; length *= 2) {
    const text = decode(bytes.subarray(0, length));
    const { block, body } = splitFile(text);
    if (block === undefined && opensFrontMatter(text)) continue;
    if (body.length < SECOND_BLOCK_REACH && (body[0] === '-' || body[0] === '<')) continue;
    if (body.trimStart().includes('\n')) return text;
  }
  return decode(bytes);
}

export function readHead(text: string, maxFrontMatter = Infinity): SkillHead {
  if (text.length > maxFrontMatter && (splitFile(text).block?.length ?? 0) > maxFrontMatter)
    return { ...readHead(''), fault: { code: 'front-matter-too-long' } };
  const frontMatter = readFrontMatter(text);
  const { fields, body } = frontMatter;
  const description = typeof fields.description === 'object' ? '' : (asText(fields.description) ?? '').trim();
  const source = description || firstLine(body);
  return {
    name: asText(fields.name),
    isNameText: typeof fields.name === 'string',
    description: cleanText(source),
    isBlank: source === '',
    hasDescription: description !== '',
    whenToUse: cleanText(asText(fields.when_to_use) ?? ''),
    closedToModel: isTrue(fields['disable-model-invocation']),
    closedToUser: fields['user-invocable'] !== undefined && !isTrue(fields['user-invocable']),
    paths: fields.paths === undefined ? [] : pathPatterns(fields.paths),
    losses: findLosses(text, frontMatter),
    ...(isRecord(fields.metadata) && installedFrom(fields.metadata)),
  };
}

function installedFrom(metadata: Record<string, unknown>): Pick<SkillHead, 'installedFrom'> {
  const [repository, localPath] = [textOf(metadata['github-repo']), textOf(metadata['local-path'])];
  if (!repository && !localPath) return {};
  const ref = asText(metadata['github-ref']);
  return { installedFrom: { repository, localPath, ref, tree: textOf(metadata['github-tree-sha']) } };
}

/** Converts like `String(value)`, but does not throw on a map that has a key named `toString`. */
function asText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) return value.map(asText).join();
  return typeof value === 'object' ? '[object Object]' : String(value);
}

function firstLine(body: string): string {
  const line = (body.trimStart().split('\n', 1)[0] ?? '').trim();
  const text = /^#+\s+(\S.*)$/.exec(line)?.[1] ?? line;
  return text.length > MAX_BODY_LINE ? `${text.slice(0, MAX_BODY_LINE - 3)}...` : text;
}
