import { readCase, writeCase } from './case-files.js';
import { describeDifference, firstDifference } from './difference.js';

/** Runs these cases through Claude Code again, and says whether every answer is still the recorded one. */
export function recordCases(names, { observe, version, write }) {
  let changed = 0;
  for (const name of names) {
    const testCase = readCase(name);
    const expect = observe(testCase);
    const difference = testCase.expect && firstDifference(testCase.expect, expect);
    if (difference) console.log(`${name}: ${describeDifference(difference, testCase.recordedWith, version)}`);
    else if (!testCase.expect) console.log(`${name}: has no recorded answer`);
    if (difference || !testCase.expect) changed += 1;
    if (write) writeCase(name, { ...testCase, recordedWith: version, expect });
  }
  console.log(`Recorded cases: ${names.length} run, ${changed} changed${write ? ', all written' : ''}.`);
  return changed === 0 || write;
}
