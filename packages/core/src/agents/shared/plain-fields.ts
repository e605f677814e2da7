import type { Fields } from '../../skill-file/yaml.ts';

const PLAIN_FIELD = /^([a-z][a-z_-]*): ([a-zA-Z][ -~\u00a1-\ud7ff]*)$/;
const MEANS_MORE = /: | #|[: ]$|^(?:true|false|null)$/i;

/** Most front matter is only keys with plain text, which needs no YAML parser. Undefined for anything else. */
export function plainFields(block: string): Fields | undefined {
  const fields: Fields = {};
  for (const line of block.split('\n')) {
    const [, key, value = ''] = PLAIN_FIELD.exec(line) ?? [];
    if (key === undefined || key in fields || MEANS_MORE.test(value)) return undefined;
    fields[key] = value;
  }
  return fields;
}
