import { toVisibleJson } from '../case-files.js';
import { withTree } from '../tree.js';
import { skillscope } from './command.js';
import { asRecorded, observe } from './observe.js';
import { randomCase } from './random/random-case.js';
import { MEASURED_AGENTS } from './real/install.js';

/** What `skillscope agents` says that each agent loads, in the form of a case's `expect`. */
function predictIn(testCase, root) {
  const own = (loaded) => loaded.filter(({ file }) => file !== null);
  const { agents } = skillscope(testCase, root, 'agents');
  return Object.fromEntries(agents.map(({ id, loaded }) => [id, asRecorded(own(loaded), root)]));
}

/** A line for each skill that is in only one of two answers, among the agents of the first. */
export function differences(left, right, leftName, rightName) {
  const onlyIn = (one, other, id, name) => {
    const others = new Set(other[id].map((skill) => toVisibleJson(skill)));
    const alone = one[id].map((skill) => toVisibleJson(skill)).filter((skill) => !others.has(skill));
    return alone.map((skill) => `  ${id}, ${name}: ${skill}`);
  };
  return Object.keys(left).flatMap((id) => [
    ...onlyIn(left, right, id, leftName),
    ...onlyIn(right, left, id, rightName),
  ]);
}

/** OpenCode never sends a skill that lacks a description, so nothing shows whether a wildcard has turned it off. */
const observable = (answer) => ({
  ...answer,
  opencode: answer.opencode.filter(({ description }) => description !== null),
});

/** Compares Skillscope with the real agents on one tree for each seed. */
export function compareRandomTrees(installed, firstSeed, count) {
  let agreeing = 0;
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const tree = randomCase(seed);
    const predicted = withTree(tree, (root) => predictIn(tree, root));
    const real = observe(installed, MEASURED_AGENTS, tree);
    const lines = differences(observable(real), observable(predicted), 'real', 'predicted');
    if (lines.length === 0) agreeing += 1;
    else console.log(`Seed ${seed} differs.\n${lines.join('\n')}`);
  }
  console.log(`Other agents' random trees: ${agreeing} of ${count} from seed ${firstSeed} agree.`);
  return agreeing === count;
}
