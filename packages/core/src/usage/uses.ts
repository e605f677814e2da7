import { listOf, recordOf, textOf } from '../files/json.ts';

/** One invocation of a skill, as a transcript records it. Nothing else of the conversation is kept. */
export interface Use {
  /** A conversation that is resumed or forked repeats its records, under the same ids. */
  id: string;
  /** As it was invoked, which may be by a second name. */
  name: string;
  by: 'typed' | 'chosen';
  time: number;
  project: string;
}

/** A line without one of these records no use, and need not be parsed. */
export const USE_MARKS = ['"Skill"', '<command-name>'];

const MAX_NAME_LENGTH = 256;
/** The tags open the message. Further down they are only being quoted. */
const TYPED = /^\s*(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<\s]+)<\/command-name>/;

export function usesIn(record: unknown): Use[] {
  const { type, message, uuid, timestamp, cwd, isMeta } = recordOf(record);
  const { content } = recordOf(message);
  const time = Date.parse(textOf(timestamp) ?? '');
  const use = (by: Use['by'], id: unknown, name: string | undefined): Use[] =>
    name && name.length <= MAX_NAME_LENGTH && time > 0
      ? [{ id: textOf(id) ?? `${time} ${name}`, name, by, time, project: textOf(cwd) ?? '' }]
      : [];

  if (type === 'user' && isMeta !== true) {
    const text = textOf(content) ?? textOf(recordOf(listOf(content)[0]).text) ?? '';
    return use('typed', uuid, TYPED.exec(text.slice(0, 2000))?.[1]);
  }
  return (type === 'assistant' ? listOf(content) : []).flatMap((block) => {
    const { type: kind, name, id, input } = recordOf(block);
    return kind === 'tool_use' && name === 'Skill'
      ? use('chosen', id, textOf(recordOf(input).skill)?.trim().replace(/^\//, ''))
      : [];
  });
}
