// npm run bench:agents: times `agents --json` in turns with each agent's own list, on one tree of 1,000 skills.
import { skillscope } from '../conformance/agents/command.js';
import { installAgents, MEASURED_AGENTS } from '../conformance/agents/real/install.js';
import { askAgent } from '../conformance/agents/real/isolate.js';
import { makeTree, skill } from '../support/tree.js';
import { elapsed, medians, RUNS } from './timing.js';

const SKILLS = 1000;
const SENTENCE = 'Read the report, check each figure against its source, and say what differs.';

const installed = installAgents();
const files = Array.from({ length: SKILLS }, (_, index) => [
  `home/.agents/skills/skill-${index}/SKILL.md`,
  skill(`Use for task ${index}. ${SENTENCE}`, `name: skill-${index}`, `${SENTENCE}\n\n`.repeat(100)),
]);
const tree = makeTree(Object.fromEntries(files));

const ownList = (id) => () => {
  const { count, ms } = askAgent(installed, id, 'timeList', {}, tree.root);
  if (count < SKILLS) throw new Error(`${id} listed only ${count} skills.`);
  return ms;
};

try {
  const times = await medians({
    'skillscope agents --json': () => elapsed(() => skillscope({}, tree.root, 'agents')),
    ...Object.fromEntries(MEASURED_AGENTS.map((id) => [`${id} ${installed.versions[id]}`, ownList(id)])),
  });
  console.log(`Medians of ${RUNS} runs.\n\n| List of ${SKILLS} skills | ms |\n| --- | --- |`);
  for (const [name, time] of Object.entries(times)) console.log(`| ${name} | ${Math.round(time)} |`);
} finally {
  tree.remove();
}
