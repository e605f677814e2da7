import { checkChanges } from './changes.js';
import { compareRandomTrees } from './compare.js';
import { installAgents } from './real/install.js';
import { agentCaseNames, recordCases } from './record.js';

export const isAgentsCase = (prefix) => prefix === 'agents' || prefix.startsWith('agents/');

/** `agents` asks for everything, `agents/PREFIX` for some cases, and `agents/changes` for the switches and sharing. */
export function checkAgents(prefixes, { random, seed, count = '100', write }) {
  const isAsked = (name) => !random && prefixes.some((prefix) => `agents/${name}`.startsWith(prefix));
  const names = agentCaseNames().filter(isAsked);
  const hasTrees = prefixes.includes('agents');
  if (names.length === 0 && !isAsked('changes') && !hasTrees) {
    console.error(`No case's name starts with ${prefixes.join(' or ')}.`);
    return false;
  }
  const installed = installAgents();
  console.log(
    Object.entries(installed.versions)
      .map((pair) => pair.join(' '))
      .join(', '),
  );
  return [
    names.length === 0 || recordCases(installed, names, write),
    !isAsked('changes') || checkChanges(installed),
    !hasTrees || compareRandomTrees(installed, Number(seed), Number(count)),
  ].every(Boolean);
}
