import { AGENT_LABELS } from '../../model/agent-ids.ts';
import { readPlainLines } from '../shared/plain-lines.ts';
import { badFences, missingField } from '../shared/reasons.ts';
import { isDate, type SkillText, USUAL_FENCES, withFences } from '../shared/skill-text.ts';
import type { Reading } from '../shared/skills.ts';

const AGENT = AGENT_LABELS.gemini;

export function readFrontMatter(file: SkillText): Reading {
  // It alone reads UTF-16.
  const text = withFences(file, USUAL_FENCES);
  if (text.fences !== 'closed') return { skipped: badFences(AGENT, text) };
  const parsed = text.yaml.fields;
  const { name, description } =
    typeof parsed?.name === 'string' &&
    typeof parsed.description === 'string' &&
    !isDate(text, 'description', parsed.description)
      ? { name: parsed.name, description: parsed.description }
      : readPlainLines(text.block);
  if (name === undefined) return { skipped: missingField(AGENT, 'name') };
  const safeName = name.replace(/[:/\\<>*?"|]/g, '-');
  if (description === undefined) return { name: safeName, skipped: missingField(AGENT, 'description') };
  return { name: safeName, description };
}
