import { count } from '../../base/format.ts';
import { textOf } from '../../base/json.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { AgentReason } from '../../model/other-agent.ts';
import { atField, badFences, brokenYaml, longName, typedOnly, wrongType } from '../shared/reasons.ts';
import { parseBlock, type SkillText } from '../shared/skill-text.ts';
import type { Reading } from '../shared/skills.ts';

const AGENT = AGENT_LABELS.copilot;
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;

const isText = (value: unknown): boolean => typeof value === 'string';
const isTruthValue = (value: unknown): boolean => typeof value === 'boolean';

const KNOWN_KEYS: [key: string, wanted: string, accepts: (value: unknown) => boolean][] = [
  ['name', 'text', isText],
  ['description', 'text', isText],
  ['argument-hint', 'text', (value) => value === null || isText(value)],
  ['allowed-tools', 'text or a list of texts', (value) => (Array.isArray(value) ? value.every(isText) : isText(value))],
  ['disable-model-invocation', 'true or false without quotes', isTruthValue],
  ['user-invocable', 'true or false without quotes', isTruthValue],
];

const FROM_BODY: AgentReason = {
  code: 'description-from-body',
  cause: 'It has no description, so Copilot CLI sends the first lines of the body.',
  next: 'Add a description that says when to use the skill.',
};

/** A command needs no front matter. `defaultName` is its file's name, or a skill's folder's. */
export function readFrontMatter(text: SkillText, defaultName: string, isCommand: boolean): Reading {
  if (text.fences === 'unclosed' || (text.fences === 'none' && !isCommand)) return { skipped: badFences(AGENT, text) };
  const { fields, fault } =
    text.yaml.fault && text.block.includes('!') ? parseBlock(text.block, { tags: true }) : text.yaml;
  if (fault) return { skipped: brokenYaml(AGENT, text, fault) };
  const wrong = KNOWN_KEYS.find(([key, , accepts]) => fields[key] !== undefined && !accepts(fields[key]));
  if (wrong) return { skipped: wrongType(AGENT, text, wrong[0], wrong[1]) };

  const written = (textOf(fields.name) ?? defaultName).trim();
  const name = written.replace(/ +/g, '-');
  if (written.length > MAX_NAME) return { name, skipped: longName(AGENT, text, MAX_NAME) };
  if (!/^[a-z\d][\w .:-]*$/i.test(written)) return { name: name || defaultName, skipped: badName(text) };

  const hidden = fields['disable-model-invocation'] === true ? typedOnly(text) : undefined;
  const parsed = textOf(fields.description);
  if (parsed === undefined) {
    return { name, description: text.opening, notes: text.opening ? [FROM_BODY] : [], hidden };
  }
  const description = parsed.endsWith('\n') && endsInDescriptionBlock(text) ? parsed.slice(0, -1) : parsed;
  return description.length > MAX_DESCRIPTION
    ? { name, skipped: tooLong(text, description) }
    : { name, description, hidden };
}

/** Copilot CLI parses the front matter without its last line break, which a block there would keep. */
function endsInDescriptionBlock({ block }: SkillText): boolean {
  const lines = block.split('\n');
  const lastKey = lines.filter((line) => /^\S/.test(line)).at(-1) ?? '';
  return /^description:\s*[|>]/.test(lastKey) && lines.at(-1)?.trim() !== '';
}

const badName = (text: SkillText): AgentReason => ({
  code: 'bad-name',
  cause:
    'Copilot CLI needs a name that starts with a letter or digit, and has only a-z, A-Z, digits, spaces and - _ . :',
  next: 'Give it a name of lower-case letters, digits and hyphens.',
  ...atField(text, 'name'),
});

const tooLong = (text: SkillText, { length }: string): AgentReason => ({
  code: 'long-description',
  cause: `Its description has ${count(length)} characters, and Copilot CLI skips a skill with more than ${count(MAX_DESCRIPTION)}.`,
  next: 'Shorten the description.',
  ...atField(text, 'description'),
});
