import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Format } from '../../../base/entry.ts';
import { applySplices, type Splice } from '../../../base/splices.ts';
import { decode } from '../../../base/text.ts';
import { STATES } from '../../../model/states.ts';
import { findPluginList } from './plugin-list.ts';
import { parseSettings, type SettingsFault } from './settings-file.ts';

type Fix = Splice & { what: string };

/** Spellings that can mean only one thing. */
const STATE_SPELLINGS: Record<string, string> = {
  disabled: 'off',
  disable: 'off',
  false: 'off',
  enabled: 'on',
  enable: 'on',
  true: 'on',
};

/** The fixes of a settings file that have one reading, and the first fault that they leave. */
export function findRepairs(text: string): { fixes: Fix[]; fault: SettingsFault | undefined } {
  const parsed = text.replace(/^\uFEFF/, ' ');
  const listFix = pluginListFix(parsed);
  const isInList = ({ offset }: Fix): boolean =>
    listFix !== undefined && offset >= listFix.offset && offset < listFix.offset + listFix.removed.length;
  const root = treeOf(parsed);
  const others = [...syntaxFixes(parsed), ...valueFixes(parsed, root), ...ruleListFixes(parsed, root)].filter(
    (fix) => !isInList(fix),
  );
  const fixes = others.concat(listFix ?? []).sort((left, right) => left.offset - right.offset);
  return { fixes, fault: parseSettings(applySplices(text, fixes)).fault };
}

export const IS_REPAIRABLE: Format<boolean> = {
  // Every command asks this of a broken file, and the tree of a much larger one can fill the heap.
  maxBytes: 262_144,
  parse: (bytes) => !findRepairs(decode(bytes)).fault,
};

function syntaxFixes(text: string): Fix[] {
  const fixes: Fix[] = [];
  const scanner = createScanner(text);
  let comma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [offset, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = text.slice(offset, end);
    if (/^\/[/*]/.test(token)) {
      let start = offset;
      while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
      const lineEnd = text[start - 1] === '\n' ? (/^\r?\n/.exec(text.slice(end, end + 2))?.[0] ?? '') : '';
      fixes.push({
        offset: start || offset,
        removed: text.slice(start || offset, end) + lineEnd,
        inserted: '',
        what: 'remove a comment',
      });
    } else if (token.trim()) {
      const closes = token === '}' || token === ']';
      if (closes && comma !== undefined)
        fixes.push({ offset: comma, removed: ',', inserted: '', what: 'remove a trailing comma' });
      comma = token === ',' ? offset : undefined;
    }
  }
  return fixes;
}

function pluginListFix(text: string): Fix | undefined {
  const found = findPluginList(text);
  if (!found || found.keys.includes(undefined)) return undefined;
  const inserted = `{ ${[...new Set(found.keys)].map((key) => `"${key}": true`).join(', ')} }`;
  return { offset: found.offset, removed: found.list, inserted, what: `enabledPlugins: a list → ${inserted}` };
}

function treeOf(text: string): Node | undefined {
  try {
    return parseTree(text, [], { allowTrailingComma: true });
  } catch {
    // The parser runs out of stack on a file that is nested too deeply.
    return undefined;
  }
}

function valueFixes(text: string, root: Node | undefined): Fix[] {
  const fixesIn = (section: string, meaningOf: (spelling: string) => unknown): Fix[] =>
    ((root && findNodeAtLocation(root, [section])?.children) ?? []).flatMap(({ children: [key, node] = [] }) => {
      const meant = node && meaningOf(String(node.value).trim().toLowerCase().replace(/[_ ]/g, '-'));
      if (!node || meant === undefined || meant === node.value) return [];
      const [removed, inserted] = [text.slice(node.offset, node.offset + node.length), JSON.stringify(meant)];
      return { offset: node.offset, removed, inserted, what: `${section}.${key?.value}: ${removed} → ${inserted}` };
    });
  return [
    ...fixesIn('skillOverrides', (spelling) =>
      STATES.find((state) => state === spelling || state === STATE_SPELLINGS[spelling]),
    ),
    ...fixesIn('enabledPlugins', (spelling) =>
      spelling === 'true' || spelling === 'false' ? spelling === 'true' : undefined,
    ),
  ];
}

/** Text that holds several rules is left alone, since it is not clear where each ends. */
function ruleListFixes(text: string, root: Node | undefined): Fix[] {
  return ['allow', 'ask', 'deny'].flatMap((key) => {
    const node = root && findNodeAtLocation(root, ['permissions', key]);
    if (node?.type !== 'string' || !/^[\w-]+(\([^()]*\))?$/.test(node.value)) return [];
    const removed = text.slice(node.offset, node.offset + node.length);
    return {
      offset: node.offset,
      removed,
      inserted: `[${removed}]`,
      what: `permissions.${key}: put the rule in a list`,
    };
  });
}
