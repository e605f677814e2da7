import { toVisibleJson } from './case-files.js';

const isObject = (value) => typeof value === 'object' && value !== null;

/** The first place where two answers part, or undefined. */
export function firstDifference(left, right, at = []) {
  if (!isObject(left) || !isObject(right)) return left === right ? undefined : { at, left, right };
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const difference = firstDifference(left[key], right[key], [...at, key]);
    if (difference) return difference;
  }
  return undefined;
}

export const describeDifference = ({ at, left, right }, leftName, rightName) =>
  `${at.join('.')}\n  ${leftName}: ${toVisibleJson(left ?? null)}\n  ${rightName}: ${toVisibleJson(right ?? null)}`;
