// Finds and makes places in a settings file that is JSON with comments. jsonc-parser only supplies the positions.
import { getNodeValue, type Node, type ParseError, parseTree, visit } from 'jsonc-parser';
import { endOf, memberOf, styleOf } from '../../base/edit-json.ts';
import { appendItem, indentAt, insertion, type List, removeItem, type Span } from '../../base/edit-list.ts';
import { causeOfJsonFault } from '../../base/json.ts';
import { applySplices, type Splice } from '../../base/splices.ts';
import { lineAt, lineEndOf } from '../../base/text.ts';
import { SettingsFault } from '../../model/switches.ts';

export const spanOf = (node: Node): Span => [node.offset, endOf(node)];
const listIn = (node: Node): List => ({ span: spanOf(node), items: (node.children ?? []).map(spanOf) });

export const faultAt = (text: string, node: Node, cause: string): SettingsFault =>
  new SettingsFault(cause, lineAt(text, node.offset));

/** Keeps every offset, which the library's `stripComments` does not. */
function withBlankComments(text: string): string {
  const splices: Splice[] = [];
  visit(text, {
    onComment(offset, length) {
      const removed = text.slice(offset, offset + length);
      splices.push({ offset, removed, inserted: removed.replace(/[^\r\n]/g, ' ') });
    },
  });
  return applySplices(text, splices);
}

/** Undefined for a file with nothing but comments. */
export function parseSettingsTree(text: string, allowTrailingComma: boolean): Node | undefined {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma, allowEmptyContent: true });
  } catch {
    throw new SettingsFault('it is nested too deeply', 1);
  }
  const [first] = errors;
  if (first) {
    const { cause, line } = causeOfJsonFault(withBlankComments(text), first);
    throw new SettingsFault(cause, line);
  }
  if (root && root.type !== 'object') throw faultAt(text, root, 'it is not an object');
  return root;
}

/** Returns the root and the values along `path`, as far as they exist and are objects on the way. */
export function nodesAlong(root: Node | undefined, path: string[]): Node[] {
  if (!root) return [];
  const [key, ...rest] = path;
  return [root, ...(key === undefined || root.type !== 'object' ? [] : nodesAlong(memberOf(root, key), rest))];
}

/** All settings but the top-level one that holds the switches. */
export const restOf = (root: Node | undefined, [top = '']: string[]): unknown => ({
  ...(root && getNodeValue(root)),
  [top]: undefined,
});

/** Adds an item to an array, or with a key a member to an object, in the style of the file. */
export function appendTo(text: string, root: Node, holder: Node, value: string, key?: string): Splice[] {
  const { lineEnd, indent, colon } = styleOf(withBlankComments(text), root);
  const item = key === undefined ? value : JSON.stringify(key) + colon + value;
  if (key === undefined || holder.length > 2 || !lineEnd) return appendItem(text, listIn(holder), item, indent);
  const margin = lineEnd + indentAt(text, holder.offset);
  return [insertion(holder.offset + 1, margin + indent + item + margin)];
}

/** Creates the first part of `path` that is missing. `empty` is the text of the last part. */
export function createNext(text: string, nodes: Node[], path: string[], empty: '{}' | '[]'): Splice[] {
  const [root] = nodes;
  const lineEnd = lineEndOf(text);
  if (!root) return [insertion(text.length, `${/(^\uFEFF?|\n)$/.test(text) ? '' : lineEnd}{}${lineEnd}`)];
  return appendTo(
    text,
    root,
    nodes.at(-1) as Node,
    nodes.length === path.length ? empty : '{}',
    path[nodes.length - 1],
  );
}

/** `child` is an item of an array, or a property of an object. */
export const removeChild = (text: string, child: Node): Splice[] =>
  removeItem(text, listIn(child.parent as Node), child.parent?.children?.indexOf(child) ?? 0);

/** Removes the innermost of these values if it is empty, with not even a comment in it. */
export function removeIfEmpty(text: string, nodes: Node[]): Splice[] {
  const last = nodes.at(-1);
  return last?.parent && /^[[{]\s*[\]}]$/.test(text.slice(...spanOf(last))) ? removeChild(text, last.parent) : [];
}
