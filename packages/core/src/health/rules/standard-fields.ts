import { textOf } from '../../files/json.ts';
import { STANDARD_FIELDS } from '../../skill-file/fields.ts';
import { count } from '../../wording/numbers.ts';
import type { Rule } from '../rule.ts';

const MAX_LENGTHS = { description: 1024, compatibility: 500 };

export const standardFields: Rule = {
  id: 'standard-fields',
  severity: 'portability',
  title: 'An upload would refuse its fields',
  explanation: `claude.ai and the Skills API want valid YAML with a description, and accept only ${STANDARD_FIELDS.join(', ')}.`,
  inText({ fields, error, lineOfField }) {
    if (error)
      return [{ line: error.line, message: `Its front matter is not valid YAML (${error.cause}).`, subject: 'yaml' }];
    const others = Object.keys(fields)
      .filter((key) => !STANDARD_FIELDS.includes(key))
      .slice(0, 20);
    const tooLong = Object.entries(MAX_LENGTHS).filter(
      ([key, most]) => (textOf(fields[key])?.trim().length ?? 0) > most,
    );
    return [
      ...(textOf(fields.description)?.trim() ? [] : [{ message: 'It has no description.', subject: 'description' }]),
      ...tooLong.map(([key, most]) => ({
        line: lineOfField(key),
        message: `Its ${key} is over ${count(most)} characters.`,
        subject: key,
      })),
      ...others
        .slice(0, 1)
        .map((key) => ({ line: lineOfField(key), message: `Not in the standard: ${others.join(', ')}.` })),
    ];
  },
};
