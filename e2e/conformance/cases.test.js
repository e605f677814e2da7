import { expect, test } from 'vitest';
import { caseNames, readCase } from './case-files.js';
import { CLAUDE_CODE_VERSION, predict } from './predict.js';

test.each(caseNames())('Skillscope predicts what Claude Code did in %s', (name) => {
  const testCase = readCase(name);
  expect(testCase.recordedWith).toBe(CLAUDE_CODE_VERSION);
  expect(predict(testCase), testCase.about).toEqual(testCase.expect);
});
