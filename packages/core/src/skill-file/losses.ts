import { lineAt } from '../files/text.ts';
import type { Reason } from '../resolve/reasons.ts';
import { type FrontMatter, opensFrontMatter } from './front-matter.ts';

const LATE_FENCE = /^(?:.*\r?\n){0,5}?[^\S\r\n]*---[^\S\r\n]*[\r\n]+(?:name|description):/;
const UNQUOTED_WITH_COMMENT = /^(description|when_to_use):[ \t]+(?:[^\s"'|>#[{].*?[ \t])?(#.*)/gm;

/** What the author wrote and Claude Code does not read, with the cause. */
export function findLosses(text: string, frontMatter: FrontMatter): Reason[] {
  const { block, offset, error } = frontMatter;
  if (text.slice(0, 8).includes('\0')) return [{ code: 'utf-16' }];
  if (block === undefined) {
    if (opensFrontMatter(text)) return [{ code: 'unclosed-block' }];
    if (text.startsWith('---\r')) return [{ code: 'old-line-ends' }];
    return LATE_FENCE.test(text.slice(0, 500)) ? [{ code: 'text-before-block' }] : [];
  }

  const losses: Reason[] = [];
  const end = offset + block.length;
  if (block.slice(block.lastIndexOf('\n') + 1).trim()) {
    losses.push({ code: 'cut-by-fence', lost: /.*/.exec(text.slice(end))?.[0] ?? '', line: lineAt(text, end) });
  }
  if (error) losses.push({ code: error.repaired ? 'repaired' : 'fields-lost', cause: error.cause, line: error.line });
  // The repair quotes a value that holds a #, which saves it.
  if (!error && block.includes('#')) {
    for (const { 1: field = '', 2: lost = '', index } of block.matchAll(UNQUOTED_WITH_COMMENT)) {
      losses.push({ code: 'cut-by-comment', field, lost, line: lineAt(text, offset + index) });
      if (losses.length > 2) break;
    }
  }
  if (block.includes('\uFFFD')) losses.push({ code: 'not-utf-8', line: lineAt(text, text.indexOf('\uFFFD')) });
  return losses;
}
