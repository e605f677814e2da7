// Asks Skillscope the questions that claude/observe.js asks Claude Code.
import fs from 'node:fs';
import path from 'node:path';
import { pluginVerdicts, why, withShellLines } from '@skillscope/core';
import { machineOf, openUncached, Workspace } from '@skillscope/disk';
import { environment, startDirectory, withTree } from './tree.js';

export { CLAUDE_CODE_VERSION } from '@skillscope/core';

export function inventoryOf(testCase, root) {
  const at = (relative) => path.join(root, relative);
  const machine = machineOf(environment(testCase, root), at('home'), at('etc/claude-code'));
  // The cases were recorded on Linux.
  return new Workspace({ ...machine, platform: 'linux' }, at('data')).inventory({
    project: startDirectory(testCase, root),
    model: testCase.model,
    addedDirs: testCase.addDirs?.map(at),
    touchedFiles: testCase.touch?.map(at),
  });
}

function asRecorded({ skill, label, line, columns }) {
  if (skill.file === null) return line === label ? line : { builtIn: skill.name, columns };
  return line;
}

export const predict = (testCase) =>
  withTree(testCase, (root) => {
    const inventory = inventoryOf(testCase, root);
    const { entries, later, budget } = inventory.listing;
    if (budget.isRefused) return { starts: false };
    const fileOf = (skill) => (skill?.file ? path.relative(root, fs.realpathSync(skill.file)) : null);
    const runs = testCase.ask?.map((name) => {
      const { user, model } = withShellLines(why(inventory, name), openUncached, inventory.snapshot).runs;
      return [name, { user: fileOf(user), model: fileOf(model) }];
    });
    return {
      listing: entries.map(asRecorded),
      ...(testCase.touch && { later: later.map(({ line }) => line).sort() }),
      ...(runs && { runs: Object.fromEntries(runs) }),
    };
  });

/** Every next step that Skillscope gives for the plugins of a tree. */
export const pluginAdviceIn = (testCase, root) =>
  pluginVerdicts(inventoryOf(testCase, root))
    .flatMap(({ explanations }) => explanations.map(({ next }) => next))
    .join(' ');
