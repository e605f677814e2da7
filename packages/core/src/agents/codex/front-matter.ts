import { isRecord, recordOf } from '../../base/json.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { AgentReason } from '../../model/other-agent.ts';
import type { Fields } from '../../skill-file/yaml.ts';
import { badFences, brokenYaml, longName, missingField, wrongType } from '../shared/reasons.ts';
import { type Fences, parseBlock, type SkillText, withFences, writtenField, type Yaml } from '../shared/skill-text.ts';
import type { Reading } from '../shared/skills.ts';

const AGENT = AGENT_LABELS.codex;
const MAX_NAME = 64;

/** A fence may be indented, so one inside a block of text ends the front matter. */
const FENCES: Fences = { opening: /^[ \t]*---[ \t]*\r?\n/, closing: /\r?\n[ \t]*---[ \t]*(?:\r?\n|$)/ };

const BYTE_ORDER_MARK: AgentReason = {
  code: 'byte-order-mark',
  cause: 'The file starts with a byte order mark, so Codex does not see its front matter.',
  next: 'Save it as UTF-8 without a byte order mark.',
  line: 1,
};

const NOT_UTF8: AgentReason = {
  code: 'not-utf8',
  cause: 'The file has bytes that are not UTF-8, which Codex refuses.',
  next: 'Save it as UTF-8.',
};

export function readFrontMatter(file: SkillText, folderName: string): Reading {
  if (!file.isUtf8) return { skipped: NOT_UTF8 };
  if (file.hasBom) return { skipped: BYTE_ORDER_MARK };
  const text = withFences(file, FENCES);
  if (text.fences !== 'closed') return { skipped: badFences(AGENT, text) };
  const { fields, fault } = isUsable(text.yaml) ? text.yaml : parseWithRepairs(text);
  if (fault) return { skipped: brokenYaml(AGENT, text, fault) };

  const notText = keyWithoutText(fields);
  if (notText) return { skipped: wrongType(AGENT, text, notText) };
  const asText = (key: string): string => {
    const value = fields[key] ?? '';
    // A number or a truth value is taken as it is written.
    return oneLine(typeof value === 'string' ? value : withoutComment(writtenField(text, key)?.value ?? `${value}`));
  };
  const name = asText('name') || oneLine(folderName);
  const description = asText('description');
  if (!isRecord(fields.metadata ?? {}))
    return { name, skipped: wrongType(AGENT, text, 'metadata', 'a set of keys and values') };
  if (isCollection(recordOf(fields.metadata)['short-description']))
    return { name, skipped: wrongType(AGENT, text, 'short-description') };
  if (name.length > MAX_NAME && [...name].length > MAX_NAME) return { name, skipped: longName(AGENT, text, MAX_NAME) };
  return description ? { name, description } : { name, skipped: missingField(AGENT, 'description') };
}

const isCollection = (value: unknown): boolean => typeof value === 'object' && value !== null;

const keyWithoutText = (fields: Fields): string | undefined =>
  ['name', 'description'].find((key) => isCollection(fields[key]));

const isUsable = ({ fields }: Yaml): boolean => fields !== undefined && keyWithoutText(fields) === undefined;

const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

const withoutComment = (value: string): string => value.replace(/(^|\s)#.*/, '').trimEnd();

/** Only the keys that Codex reads may not be given twice. */
function parseWithRepairs({ block }: SkillText): Yaml {
  const known = block.match(/^(name|description|metadata):/gm) ?? [];
  const allows = { tags: true, duplicates: new Set(known).size === known.length };
  const yaml = parseBlock(block, allows);
  return isUsable(yaml) ? yaml : parseBlock(repair(block), allows);
}

/** Quotes one-line values that hold a colon, or that open like a list or code and do not parse. */
function repair(block: string): string {
  let blockIndent = Infinity;
  const repairLine = (line: string): string => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return line;
    const [, key, written = ''] = /^([^:]+:)[ \t]+(.*)$/.exec(line) ?? [];
    const value = withoutComment(written);
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    if (!key || /^["'|>]/.test(value)) return line;
    const needsQuotes = /:\s/.test(value) || (/^[[{`@]/.test(value) && parseBlock(`key: ${value}`).fault);
    return needsQuotes ? `${key} '${value.replaceAll("'", "''")}'` : line;
  };
  return block.split('\n').map(repairLine).join('\n');
}
