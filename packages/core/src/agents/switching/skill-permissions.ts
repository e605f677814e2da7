import type { Node } from 'jsonc-parser';
import { endOf } from '../../base/edit-json.ts';
import { insertItemBefore, insertion, replacement } from '../../base/edit-list.ts';
import type { SwitchFormat } from '../../model/switches.ts';
import {
  appendTo,
  createNext,
  faultAt,
  nodesAlong,
  parseSettingsTree,
  removeChild,
  removeIfEmpty,
  restOf,
  spanOf,
} from './json-settings.ts';

const PATH = ['permission', 'skill'];

const keyOf = (property: Node): string => property.children?.[0]?.value;
const actionOf = (property: Node): Node => property.children?.[1] as Node;

function nodesIn(text: string): Node[] {
  const nodes = nodesAlong(parseSettingsTree(text, true), PATH);
  const isAction = ({ value }: Node): boolean => ['allow', 'ask', 'deny'].includes(value);
  const last = nodes.at(-1);
  const wrong =
    last && last.type !== 'object' && !isAction(last)
      ? last
      : nodes[2]?.children?.map(actionOf).find((action) => !isAction(action));
  if (wrong) throw faultAt(text, wrong, 'a permission is not allow, ask or deny');
  return nodes;
}

/** OpenCode's `permission.skill`: names and patterns, each with an action. A bare action stands for the pattern `*`. */
export const skillPermissions: SwitchFormat = {
  read(text) {
    const [root, , rules] = nodesIn(text);
    const entries = rules?.children?.map((rule): [string, string] => [keyOf(rule), actionOf(rule).value]);
    return { entries: new Map(entries ?? (rules && [['*', rules.value]])), rest: restOf(root, PATH) };
  },
  nextEdit(text, key, action, before) {
    const nodes = nodesIn(text);
    const [root, , rules] = nodes;
    const rule = rules?.children?.findLast((candidate) => keyOf(candidate) === key);
    if (action === undefined) return rule ? removeChild(text, rule) : [];
    const value = JSON.stringify(action);
    if (rule) return actionOf(rule).value === action ? [] : [replacement(text, spanOf(actionOf(rule)), value)];

    const last = nodes.at(-1);
    if (last?.type === 'string') return [insertion(last.offset, '{ "*": '), insertion(endOf(last), ' }')];
    if (!root || !rules) return createNext(text, nodes, PATH, '{}');
    const next = rules.children?.find((candidate) => keyOf(candidate) === before);
    return next
      ? insertItemBefore(text, spanOf(next), `${JSON.stringify(key)}: ${value}`)
      : appendTo(text, root, rules, value, key);
  },
  nextTidying: (text) => removeIfEmpty(text, nodesIn(text)),
  describe: ({ key, from, to, wasBefore }) =>
    `permission.skill.${key}: ${from ?? 'not set'} → ${to ?? 'not set'}${wasBefore === undefined ? '' : ', moved to the end, since the last match wins'}`,
};
