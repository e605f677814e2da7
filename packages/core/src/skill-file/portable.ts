import { textOf } from '../base/json.ts';
import { withLineEdited, withoutBom } from '../base/text.ts';
import { documentOf } from './document.ts';
import { BOOLEAN_FIELDS, isTrue } from './fields.ts';
import { mendFrontMatter } from './mend.ts';
import { setField } from './set-field.ts';

/**
 * Returns the file in a form that the strictest reader takes, with the meaning that it has for Claude Code: no byte
 * order mark, valid YAML, and each field of its proper type. What would take a guess stays as it is.
 */
export function portableText(source: string): string {
  const plain = withoutBom(source);
  const mended = mendFrontMatter(plain) ?? plain;
  return BOOLEAN_FIELDS.reduce(withPlainBoolean, withQuotedHint(mended));
}

/** Replaces a value that is written on its field's own line. A comment after it stays. */
function withValue(
  text: string,
  field: string,
  rewrite: (written: string, value: unknown) => string | undefined,
): string {
  const { fields, lineOfField } = documentOf(text);
  const line = lineOfField(field);
  if (line === undefined) return text;
  const edited = withLineEdited(text, line, (old) =>
    old.replace(
      /(?<=^[\w-]+:[ \t]+)[^\s#].*?(?=[ \t]+#|\s*$)/,
      (written) => rewrite(written, fields[field]) ?? written,
    ),
  );
  return documentOf(edited).error ? text : edited;
}

const withQuotedHint = (text: string): string =>
  withValue(text, 'argument-hint', (written, value) =>
    typeof value === 'string' ? undefined : JSON.stringify(written),
  );

const withPlainBoolean = (text: string, field: string): string =>
  withValue(text, field, (written, value) =>
    /^["']?(true|false|yes|no|on|off|1|0)["']?$/i.test(written) ? String(isTrue(value)) : undefined,
  );

/** A name that is there is never replaced, since someone may type it. */
export const withName = (text: string, name: string): string =>
  documentOf(text).fields.name ? text : setField(text, 'name', name);

const MAX_DESCRIPTION = 1024;

/** Moves the sentences past the standard's limit to `when_to_use`, which Claude Code joins on again. */
export function withShortDescription(source: string): string {
  const text = portableText(source);
  const { fields } = documentOf(text);
  const description = textOf(fields.description) ?? '';
  const kept = /^.*[.!?。](?=\s)/s.exec(description.slice(0, MAX_DESCRIPTION + 1))?.[0];
  if (!kept) return source;
  const rest = `${description.slice(kept.length).trim()} ${textOf(fields.when_to_use) ?? ''}`.trim();
  return setField(setField(text, 'description', kept), 'when_to_use', rest || null);
}
