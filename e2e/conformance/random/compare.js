import { toVisibleJson, writeCase } from '../case-files.js';
import { describeDifference, firstDifference } from '../difference.js';
import { randomCase } from './random-case.js';
import { shrink } from './shrink.js';

/** Claude Code's background work can race with a conversation, so one tree can get several answers. */
const MAX_RUNS = 10;

/** The number of the first further run in which Claude Code answers as predicted, if there is one. */
function agreeingRerun(tree, differenceOn) {
  for (let run = 2; run <= MAX_RUNS; run++) if (!differenceOn(tree)) return run;
  return undefined;
}

/** Compares both programs on one tree for each seed, and stops at the first disagreement unless `keepsGoing`. */
export function compareRandomTrees(firstSeed, count, { observe, predict, version, write, keepsGoing }) {
  const differenceOn = (testCase) => firstDifference(observe(testCase), predict(testCase));
  const differing = [];
  const unsteady = [];
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const tree = randomCase(seed);
    const difference = differenceOn(tree);
    const rerun = difference && agreeingRerun(tree, differenceOn);
    if (rerun) {
      unsteady.push(seed);
      console.log(`Seed ${seed} agrees only in run ${rerun}. ${describeDifference(difference, 'Run 1', 'Skillscope')}`);
    } else if (difference && keepsGoing) {
      differing.push(seed);
      console.log(`Seed ${seed} differs. ${describeDifference(difference, 'Claude Code', 'Skillscope')}`);
    } else if (difference) {
      console.log(`Seed ${seed} differs, after ${seed - firstSeed} trees that agree. Shrinking it.`);
      const small = shrink(tree, difference, differenceOn);
      const expect = observe(small);
      console.log(toVisibleJson(small, 2));
      console.log(
        describeDifference(firstDifference(expect, predict(small)) ?? difference, 'Claude Code', 'Skillscope'),
      );
      if (write)
        writeCase(`random-${seed}`, { about: `Shrunk from seed ${seed}.`, ...small, recordedWith: version, expect });
      return false;
    }
    if ((seed - firstSeed) % 50 === 49) console.log(`${seed - firstSeed + 1} trees compared`);
  }
  console.log(
    `Random trees: ${count - differing.length} of ${count} from seed ${firstSeed} agree, ${unsteady.length} of them only in a rerun.`,
  );
  return differing.length === 0;
}
