import type { Rule } from '../rule.ts';

/** Arguments, numbered steps, an injected command, a verb of work, or a script whose verbs are not known here. */
const TASK =
  /\$(?:ARGUMENTS|\d)|^[ \t#]*(?:step )?\d+[.):]|!`|```|\b(?:analy[sz]e|audit|build|check|create|explain|find|fix|generate|investigate|list|read|report|research|return|review|run|search|summari[sz]e|task|update|write)\b|[^\P{L}a-z]/imu;

export const emptyFork: Rule = {
  id: 'empty-fork',
  severity: 'warning',
  title: 'A fork has no task',
  explanation:
    'A fork starts with the body alone, and none of the conversation. Guidelines without a task give it nothing to do.',
  inText: ({ fields, body, lineOfField }) =>
    fields.context === 'fork' && !TASK.test(body)
      ? [{ line: lineOfField('context'), message: 'Its body holds no step and no request.' }]
      : [],
};
