import { lineAt } from '../files/text.ts';
import { type FrontMatter, readFrontMatter } from '../skill-file/front-matter.ts';

/** A skill's whole file, as the rules look at it. */
export interface Document extends FrontMatter {
  text: string;
  lineOfField(key: string): number | undefined;
  lineInBody(offset: number): number;
}

export function documentOf(text: string): Document {
  const frontMatter = readFrontMatter(text);
  const { block = '', offset, body } = frontMatter;
  return {
    ...frontMatter,
    text,
    lineOfField(key) {
      const index = `\n${block}`.indexOf(`\n${key}:`);
      return index < 0 ? undefined : lineAt(text, offset + index);
    },
    lineInBody: (position) => lineAt(text, text.length - body.length + position),
  };
}

/** Blanks them out, since they hold examples. Offsets stay as they were. */
export function withoutCodeBlocks(body: string): string {
  let open = '';
  const lines = body.split('\n').map((line) => {
    const [, fence = '', rest = ''] = /^\s*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    const isCode = open !== '' || fence !== '';
    if (!open) open = rest.includes('`') ? '' : fence;
    else if (fence.startsWith(open) && !rest.trim()) open = '';
    return isCode ? ' '.repeat(line.length) : line;
  });
  return lines.join('\n');
}
