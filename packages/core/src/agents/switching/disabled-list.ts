import type { Node } from 'jsonc-parser';
import type { SwitchEdit, SwitchFormat, SwitchRequest } from '../../model/switches.ts';
import {
  appendTo,
  createNext,
  faultAt,
  nodesAlong,
  parseSettingsTree,
  removeChild,
  removeIfEmpty,
  restOf,
} from './json-settings.ts';

/** A JSON list of the names that are turned off. The value of each entry is `true`. */
export function disabledList(path: string[], { allowsTrailingComma }: { allowsTrailingComma: boolean }): SwitchFormat {
  const nodesIn = (text: string): Node[] => {
    const nodes = nodesAlong(parseSettingsTree(text, allowsTrailingComma), path);
    const [last, isList] = [nodes.at(-1), nodes.length > path.length];
    if (!last || last.type === (isList ? 'array' : 'object')) return nodes;
    throw faultAt(text, last, `${path.slice(0, nodes.length - 1).join('.')} is not ${isList ? 'a list' : 'an object'}`);
  };
  const namesIn = (nodes: Node[]): Node[] =>
    nodes[path.length]?.children?.filter(({ type }) => type === 'string') ?? [];

  return {
    read(text) {
      const nodes = nodesIn(text);
      return { entries: new Map(namesIn(nodes).map(({ value }) => [value, true])), rest: restOf(nodes[0], path) };
    },
    nextEdit(text, name, isListed) {
      const nodes = nodesIn(text);
      const entry = namesIn(nodes).find(({ value }) => value === name);
      if (!isListed) return entry ? removeChild(text, entry) : [];
      if (entry) return [];
      const [root, list] = [nodes[0], nodes[path.length]];
      return root && list ? appendTo(text, root, list, JSON.stringify(name)) : createNext(text, nodes, path, '[]');
    },
    nextTidying: (text) => removeIfEmpty(text, nodesIn(text)),
    describe: ({ key, to }) => `${path.join('.')}: ${to ? 'adds' : 'removes'} ${JSON.stringify(key)}`,
  };
}

/** `isOfSkill` says whether an entry of the list means the skill. */
export function waysInList(
  { entries, name, isOn }: SwitchRequest,
  isOfSkill: (key: string) => boolean,
): SwitchEdit[][] {
  const listed = [...entries.keys()].filter(isOfSkill);
  if (isOn) return [listed.map((key) => ({ key, from: true }))];
  return [listed.length > 0 ? [] : [{ key: name, to: true }]];
}
