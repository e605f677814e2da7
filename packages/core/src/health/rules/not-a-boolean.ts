import { isTrue } from '../../files/truth.ts';
import { BOOLEAN_FIELDS } from '../../skill-file/fields.ts';
import type { Rule } from '../rule.ts';

const isFalse = (value: unknown): boolean =>
  typeof value !== 'object' && /^(false|no|off|0)$/i.test(String(value).trim());

export const notABoolean: Rule = {
  id: 'not-a-boolean',
  severity: 'error',
  title: 'A switch is neither true nor false',
  explanation: 'Claude Code reads true, yes, on and 1 as true, and any other value as false.',
  inText: ({ fields, lineOfField }) =>
    BOOLEAN_FIELDS.filter((key) => key in fields && !isTrue(fields[key]) && !isFalse(fields[key])).map((key) => ({
      line: lineOfField(key),
      message: `The value of ${key} counts as false. Write true or false.`,
      subject: key,
    })),
};
