import { textOf } from '../../files/json.ts';
import { baseName, parentOf } from '../../files/paths.ts';
import { setField } from '../../skill-file/set-field.ts';
import type { Rule } from '../rule.ts';

const isStandard = (name: string): boolean => name.length <= 64 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name);
const isRefused = (name: string): boolean => /claude|anthropic/.test(name);

function faultOf(name: string): string {
  if (!name) return 'It has no name field.';
  if (!isStandard(name)) return 'Its name is not up to 64 lower-case letters, digits and single hyphens.';
  return isRefused(name)
    ? 'Uploads refuse a name that holds claude or anthropic.'
    : `Its name, ${name}, is not that of its folder.`;
}

export const standardName: Rule = {
  id: 'standard-name',
  severity: 'portability',
  title: 'Its name is not as the standard wants it',
  explanation: 'The Agent Skills standard requires a name field in lower case that equals the folder.',
  inText({ fields, lineOfField, block, error }) {
    const name = (textOf(fields.name) ?? '').slice(0, 100);
    return block !== undefined && error?.repaired !== false
      ? [{ line: lineOfField('name'), message: faultOf(name), subject: name }]
      : [];
  },
  stands: ({ subject = '' }, { file }) =>
    subject !== baseName(parentOf(file)) || !isStandard(subject) || isRefused(subject),
  // Replacing a name would take away a second name that someone may type.
  remedy({ subject }, { file }) {
    const folder = baseName(parentOf(file));
    if (subject || !isStandard(folder) || isRefused(folder)) return undefined;
    return { label: `Add name: ${folder}`, rewrite: (text) => setField(text, 'name', folder) };
  },
};
