import { AGENT_LABELS } from '../../model/agent-ids.ts';
import { badFences, brokenYaml, missingField, wrongType } from '../shared/reasons.ts';
import {
  BARE_OPENING,
  type Fences,
  isDate,
  parseBlock,
  type SkillText,
  withFences,
  type Yaml,
} from '../shared/skill-text.ts';
import type { Reading } from '../shared/skills.ts';

const AGENT = AGENT_LABELS.opencode;

/** The opening fence may name the language, and any line that starts like a fence closes it. */
const FENCES: Fences = { opening: /^---[ \t]*(?:ya?ml[ \t]*)?\r?\n/, closing: /\r?\n---/ };

export function readFrontMatter(file: SkillText): Reading {
  const text = file.isUtf16 ? file : withFences(file, FENCES);
  if (text.fences === 'none') return { skipped: badFences(AGENT, text) };
  const { fields, fault } = text.yaml.fault ? parseWithRepairs(text) : text.yaml;
  if (fault) {
    // A repair moves lines, so the line of the first fault is the one to show.
    const skipped =
      text.fences === 'closed' ? brokenYaml(AGENT, text, text.yaml.fault ?? fault) : badFences(AGENT, text);
    return { skipped };
  }
  const { name, description } = fields;
  if (name === undefined) return { skipped: missingField(AGENT, 'name') };
  if (typeof name !== 'string' || isDate(text, 'name', name)) return { skipped: wrongType(AGENT, text, 'name') };
  if (description === undefined) return { name, description: '', hidden: missingField(AGENT, 'description') };
  return typeof description === 'string' && !isDate(text, 'description', description)
    ? { name, description }
    : { name, skipped: wrongType(AGENT, text, 'description') };
}

/** The repair looks for the front matter itself, and is stricter about the fences than the parser. */
const isRepaired = ({ fences, hasBom, oddHead }: SkillText): boolean =>
  fences === 'closed' && !hasBom && (oddHead === undefined || BARE_OPENING.test(oddHead));

/** Its parser counts a tab as no indent. If that fails too, unquoted values with a colon are read as blocks. */
function parseWithRepairs(text: SkillText): Yaml {
  const { block, yaml: strict } = text;
  const untabbed = block.replace(/^\t[\t ]*/gm, '');
  const yaml = untabbed === block ? strict : parseBlock(untabbed);
  if (yaml.fields || !isRepaired(text)) return yaml;
  const asBlock = (line: string, key: string, value: string): string =>
    value.includes(':') && !/^["']/.test(value.trim()) ? `${key}: |-\n  ${value.trim()}` : line;
  return parseBlock(untabbed.replace(/^([a-z_]\w*)[ \t]*:(.*)$/gim, asBlock));
}
