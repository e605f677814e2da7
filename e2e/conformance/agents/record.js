import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { toVisibleJson } from '../case-files.js';
import { differences } from './compare.js';
import { observe } from './observe.js';
import { MEASURED_AGENTS } from './real/install.js';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));

export const agentCaseNames = () => fs.readdirSync(FOLDER).map((file) => path.basename(file, '.json'));

/** Runs these cases through the agents that each names, and says whether every answer is still the recorded one. */
export function recordCases(installed, names, write) {
  let changed = 0;
  for (const name of names) {
    const file = path.join(FOLDER, `${name}.json`);
    const testCase = JSON.parse(fs.readFileSync(file, 'utf8'));
    const ids = testCase.expect ? Object.keys(testCase.expect) : MEASURED_AGENTS;
    const expect = observe(installed, ids, testCase);
    const lines = testCase.expect ? differences(testCase.expect, expect, 'recorded', 'now') : ['  no recorded answer'];
    if (lines.length > 0) {
      changed += 1;
      console.log(`agents/${name}:\n${lines.join('\n')}`);
    }
    const recordedWith = Object.fromEntries(ids.map((id) => [id, installed.versions[id]]));
    if (write) fs.writeFileSync(file, `${toVisibleJson({ ...testCase, recordedWith, expect }, 2)}\n`);
  }
  console.log(`Other agents' recorded cases: ${names.length} run, ${changed} changed${write ? ', all written' : ''}.`);
  return changed === 0 || write;
}
