import { expect, test } from 'vitest';
import { caseNames, readCase } from './case-files.js';
import { CLAUDE_CODE_VERSION, inventoryOf, predict } from './predict.js';
import { withTree } from './tree.js';

test.each(caseNames())('Skillscope predicts what Claude Code did in %s', (name) => {
  const testCase = readCase(name);
  expect(testCase.recordedWith).toBe(CLAUDE_CODE_VERSION);
  expect(predict(testCase), testCase.about).toEqual(testCase.expect);
});

test('a skill that a manifest names twice has two ids', () => {
  const testCase = readCase('plugins-manifest-skills');
  const ids = withTree(testCase, (root) => inventoryOf(testCase, root).skills.map(({ id }) => id));
  expect([...new Set(ids)]).toEqual(ids);
});
