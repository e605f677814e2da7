import { expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { storeRun } from './results.ts';

test('results in a newer format are not overwritten', () => {
  const tree = scratch({ 'data/results.json': '{"format":2}' });
  expect(() => storeRun(tree.path('data/results.json'), { name: 'a', trials: [], noResults: 0 })).toThrow('newer');
  expect(tree.read('data/results.json')).toBe('{"format":2}');
});
