import type { Open } from '../files/entry.ts';
import { isWithin } from '../files/paths.ts';
import { groupBy } from '../group-by.ts';
import { type Document, withoutCodeBlocks } from '../health/document.ts';
import { findMentions } from '../invocation/attachments.ts';
import { groupOf } from './facts.ts';
import type { FactGroup } from './presentation.ts';

const WRITTEN_AS_PATH = /^(~\/|\.{0,2}\/[\w.]|\.\w|\$)/;
const LEAVES = /^(~\/|\/|\.\.\/)/;

/** An `@` also starts handles, packages and decorators, so a word counts only if it exists or looks like a file. */
export function attachmentFacts(document: Document, open: Open, project: string | null): FactGroup[] {
  const mentions = findMentions(document.body).map(({ mention, index }) => ({
    path: mention.split(/[#\]`]/)[0] ?? '',
    index,
  }));
  const prose = mentions.length > 0 ? withoutCodeBlocks(document.body) : '';
  const found = [...groupBy(mentions, ({ path }) => path)].flatMap(([path, places]) => {
    const entry =
      project === null || !/^[^\0]{1,300}$/.test(path) || LEAVES.test(path) ? undefined : open(`${project}/${path}`);
    const exists = entry?.type === 'file' || entry?.type === 'directory';
    const inProse = /\.[a-z]{1,4}$/.test(path) && places.some(({ index }) => prose[index] === '@');
    const isOutside = LEAVES.test(path) || (exists && !isWithin(project ?? '', entry.real));
    return exists || inProse || WRITTEN_AS_PATH.test(path) ? { path, isOutside, index: places[0]?.index ?? 0 } : [];
  });
  return groupOf('attachment', found, ({ path, isOutside, index }) => ({
    text: `@${path}`,
    line: document.lineInBody(index),
    marks: isOutside ? [{ text: 'Not confined to the project', tone: 'warn' }] : [],
  }));
}
