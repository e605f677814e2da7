import fs from 'node:fs';
import path from 'node:path';
import { OTHER_AGENTS } from '@skillscope/core';
import { machineOf, openUncached } from '@skillscope/disk';
import { expect, test } from 'vitest';
import { environment, startDirectory, withTree } from '../tree.js';

const FOLDER = path.join(import.meta.dirname, 'cases');
const LOADED = ['full', 'cut', 'name-only', 'hidden'];

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

function skillsOf(id, testCase, root) {
  const machine = machineOf(environment(testCase, root), path.join(root, 'home'), path.join(root, 'etc/claude-code'));
  const agent = OTHER_AGENTS.find((one) => one.id === id);
  return agent.inventory(openUncached, machine, { project: startDirectory(testCase, root) }).skills;
}

const asRecorded = (skills, root) =>
  skills
    .filter(({ real, status }) => real !== null && LOADED.includes(status))
    .map(({ name, real, description, race }) => ({
      name,
      path: path.relative(root, real),
      description,
      ...(race && { race }),
    }))
    .sort((a, b) => compare(a.name, b.name) || compare(a.path, b.path));

test.each(fs.readdirSync(FOLDER))('Skillscope predicts what the other agents did in %s', (name) => {
  const testCase = JSON.parse(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  withTree(testCase, (root) => {
    for (const [id, recorded] of Object.entries(testCase.expect)) {
      const skills = skillsOf(id, testCase, root);
      expect.soft(asRecorded(skills, root), `${id}: ${testCase.about}`).toEqual(recorded);
      const unexplained = skills.filter(
        ({ status, reasons: [first] }) => status !== 'full' && !(first?.cause && first.next),
      );
      expect.soft(unexplained, `${id} gives a cause and a next step`).toEqual([]);
    }
  });
});
