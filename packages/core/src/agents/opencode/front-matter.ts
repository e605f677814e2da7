import { AGENT_LABELS } from '../../model/agent-ids.ts';
import { badFences, brokenYaml, missingField, wrongType } from '../shared/reasons.ts';
import { parseBlock, type SkillText, writtenField, type Yaml } from '../shared/skill-text.ts';
import type { Reading } from '../shared/skills.ts';

const AGENT = AGENT_LABELS.opencode;

export function readFrontMatter(text: SkillText): Reading {
  if (text.fences === 'none') return { skipped: badFences(AGENT, text) };
  const { fields, fault } = text.yaml.fault ? parseWithRepairs(text.block) : text.yaml;
  if (fault) {
    // A repair moves lines, so the line of the first fault is the one to show.
    const skipped =
      text.fences === 'closed' ? brokenYaml(AGENT, text, text.yaml.fault ?? fault) : badFences(AGENT, text);
    return { skipped };
  }
  const { name, description } = fields;
  if (name === undefined) return { skipped: missingField(AGENT, 'name') };
  if (typeof name !== 'string' || isDate(text, 'name')) return { skipped: wrongType(AGENT, text, 'name') };
  if (description === undefined) return { name, description: '', hidden: missingField(AGENT, 'description') };
  return typeof description === 'string' && !isDate(text, 'description')
    ? { name, description }
    : { name, skipped: wrongType(AGENT, text, 'description') };
}

const DATE = /^\d{4}-\d\d-\d\d$/;

/** Its parser reads a date without quotes as a date, not as text. */
const isDate = (text: SkillText, key: string): boolean =>
  DATE.test(`${text.yaml.fields?.[key]}`) && DATE.test(writtenField(text, key)?.value ?? '');

/** Its parser counts a tab as no indent. If that fails too, unquoted values with a colon are read as blocks. */
function parseWithRepairs(block: string): Yaml {
  const untabbed = block.replace(/^\t[\t ]*/gm, '');
  const yaml = untabbed === block ? undefined : parseBlock(untabbed);
  if (yaml?.fields) return yaml;
  const asBlock = (line: string, key: string, value: string): string =>
    value.includes(':') && !/^["']/.test(value.trim()) ? `${key}: |-\n  ${value.trim()}` : line;
  return parseBlock(untabbed.replace(/^([a-z_]\w*)[ \t]*:(.*)$/gim, asBlock));
}
