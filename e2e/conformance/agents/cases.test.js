import fs from 'node:fs';
import path from 'node:path';
import { OTHER_AGENTS } from '@skillscope/core';
import { machineOf, openUncached } from '@skillscope/disk';
import { expect, test } from 'vitest';
import { environment, startDirectory, withTree } from '../tree.js';
import { asRecorded } from './observe.js';

const FOLDER = path.join(import.meta.dirname, 'cases');
const RECORDED_ROOT = '/tmp/case-XXXXXX';
const LOADED = ['full', 'cut', 'name-only', 'hidden'];

function skillsOf(id, testCase, root) {
  const machine = machineOf(environment(testCase, root), path.join(root, 'home'), path.join(root, 'etc/claude-code'));
  const agent = OTHER_AGENTS.find((one) => one.id === id);
  return agent.inventory(openUncached, machine, { project: startDirectory(testCase, root) }).skills;
}

const loadedAmong = (skills) => skills.filter(({ real, status }) => real !== null && LOADED.includes(status));

test.each(fs.readdirSync(FOLDER))('Skillscope predicts what the other agents did in %s', (name) => {
  const testCase = JSON.parse(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  withTree(testCase, (root) => {
    for (const [id, recorded] of Object.entries(testCase.expect)) {
      // Codex's budget counts the path of each skills folder, which is longer in some temporary folders.
      if (id === 'codex' && name.startsWith('budget-') && root.length !== RECORDED_ROOT.length) continue;
      const skills = skillsOf(id, testCase, root);
      expect.soft(asRecorded(loadedAmong(skills), root), `${id}: ${testCase.about}`).toEqual(recorded);
      const unexplained = skills.filter(
        ({ status, reasons: [first] }) => status !== 'full' && !(first?.cause && first.next),
      );
      expect.soft(unexplained, `${id} gives a cause and a next step`).toEqual([]);
    }
  });
});
