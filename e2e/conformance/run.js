import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { checkAgents, isAgentsCase } from './agents/check.js';
import { caseNames } from './case-files.js';
import { observerOf } from './claude/observe.js';
import { installClaude } from './claude/run-claude.js';
import { checkInvocations } from './invocations.js';
import { loadEngine } from './load-engine.js';
import { checkMarketplaces } from './marketplaces/record.js';
import { checkPluginAdvice } from './plugin-advice.js';
import { checkPluginPacks } from './plugin-packs.js';
import { checkPromises } from './promises.js';
import { compareRandomTrees } from './random/compare.js';
import { compareInParallel } from './random/in-parallel.js';
import { recordCases } from './record.js';
import { checkRuns } from './runs/record.js';
import { checkSettingsLock } from './settings-lock.js';
import { checkShellLines } from './shell-lines.js';
import { checkSkillsCli } from './skills-cli.js';
import { checkTrials } from './trials.js';

const USAGE = `Usage: npm run conformance -- [VERSION] [options]

Runs the recorded cases through the published Claude Code again, then compares it with Skillscope on random trees.

  --case PREFIX  Only the recorded cases whose names start with this, and no random trees. May be repeated.
  --random       Only the random trees.
  --count N      How many random trees (default 500).
  --seed N       The first tree's seed (default: a new one). Each further tree takes the next.
  --jobs N       How many random trees at a time (default 2). Each job stops at its first disagreement.
  --keep-going   Count the random trees that disagree, instead of shrinking the first.
  --write        Save new answers in the cases, and a shrunk disagreement as cases/random-SEED.json.

--case agents asks Codex, Gemini CLI, Copilot CLI and OpenCode instead, with 100 random trees by default.
--case agents/PREFIX runs only some of their cases. AGENTS_DIR names a folder in which npm has installed them.`;

/** Records that are not cases. `--case` takes their names too. */
const OTHER_RECORDS = {
  marketplaces: checkMarketplaces,
  'plugin-packs': checkPluginPacks,
  runs: checkRuns,
  'shell-lines': checkShellLines,
  'skills-cli': checkSkillsCli,
};

function stop(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        case: { type: 'string', multiple: true },
        random: { type: 'boolean' },
        count: { type: 'string' },
        seed: { type: 'string', default: String(randomInt(1e9)) },
        jobs: { type: 'string', default: '2' },
        'keep-going': { type: 'boolean', default: false },
        write: { type: 'boolean', default: false },
        help: { type: 'boolean' },
      },
    });
  } catch (error) {
    return stop(error.message);
  }
}

const { values: flags, positionals } = readArguments();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
const { predict, pluginAdviceIn, CLAUDE_CODE_VERSION } = await loadEngine();
const [version = CLAUDE_CODE_VERSION] = positionals;
const names = caseNames().filter((name) => flags.case?.some((prefix) => name.startsWith(prefix)) ?? true);

if (!/^\d+\.\d+\.\d+$/.test(version)) stop(`VERSION must be exact, such as ${CLAUDE_CODE_VERSION}.`);
if (!/^\d+$/.test(flags.count ?? '0') || !/^\d+$/.test(flags.seed)) stop('--count and --seed take whole numbers.');
if (!/^[1-9]\d?$/.test(flags.jobs)) stop('--jobs takes a whole number from 1 to 99.');
if (names.length === 0 && !flags.case.some((name) => name in OTHER_RECORDS || isAgentsCase(name)))
  stop(`No case's name starts with ${flags.case.join(' or ')}.`);
if (process.platform !== 'linux' || process.getuid() !== 0) stop('Isolating an agent takes Linux and root.');
if (flags.case?.some(isAgentsCase)) {
  if (!flags.case.every(isAgentsCase)) stop("Run the other agents' cases apart from Claude Code's.");
  process.exit(checkAgents(flags.case, flags) ? 0 : 1);
}

const binary = installClaude(version);
const programs = { observe: observerOf(binary), predict, version, write: flags.write, keepsGoing: flags['keep-going'] };
console.log(`Claude Code ${version}`);
const casesHold = flags.random || recordCases(names, programs);
const promisesHold =
  flags.random ||
  flags.case ||
  [
    checkPromises,
    checkInvocations,
    checkTrials,
    checkSettingsLock,
    (claude) => checkPluginAdvice(claude, pluginAdviceIn),
  ]
    .map((check) => check(binary))
    .every(Boolean);
const recordsHold = Object.entries(OTHER_RECORDS)
  .map(([name, check]) => flags.random || flags.case?.includes(name) === false || check(binary, flags.write))
  .every(Boolean);
const [seed, count, jobs] = [flags.seed, flags.count ?? 500, flags.jobs].map(Number);
const treesAgree =
  flags.case ||
  (jobs > 1 ? await compareInParallel(seed, count, jobs, programs) : compareRandomTrees(seed, count, programs));
process.exitCode = casesHold && promisesHold && recordsHold && treesAgree ? 0 : 1;
