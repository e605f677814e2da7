// Each real agent confirms what the built command changes for it.
import { withTree } from '../tree.js';
import { holds } from '../verdict.js';
import { skillscope } from './command.js';
import { observeIn } from './observe.js';
import { MEASURED_AGENTS } from './real/install.js';

const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\nThe body.\n`;

const TREE = {
  files: {
    'home/.agents/skills/deploy/SKILL.md': skill('deploy'),
    'home/.agents/skills/review/SKILL.md': skill('review'),
    'home/.claude/skills/notes/SKILL.md': skill('notes'),
    'home/repo/.cursor/skills/release/SKILL.md': skill('release'),
    'home/.codex/config.toml': '# Mine\n[features]\nomit_skill_descriptions = false\n',
    'home/.gemini/settings.json': '{ // Mine\n  "ui": { "hideTips": true }\n}\n',
    'home/.gemini/trustedFolders.json': { json: { '$ROOT/home/repo': 'TRUST_FOLDER' } },
    'home/.copilot/config.json': { json: { trustedFolders: ['$ROOT/home/repo'] } },
    // The wildcard would undo a rule that came before it.
    'home/.config/opencode/opencode.jsonc':
      '{ // Mine\n  "permission": { "skill": { "deploy": "ask", "*": "allow" } },\n}\n',
  },
};

function checkAgent(installed, id, root) {
  const change = (...args) => skillscope(TREE, root, ...args, '--agent', id);
  const sent = () => observeIn(installed, id, TREE, root).map(({ description }) => description);
  const about = (...names) => names.map((name) => `About ${name}.`);
  const always = id === 'opencode' ? ['notes', 'review'] : ['review'];

  change('set', 'off', 'deploy');
  const whenOff = sent();
  change('set', 'on', 'deploy');
  const whenOn = sent();
  if (id !== 'opencode') change('share', 'notes');
  change('share', 'release');
  return Object.entries({
    'a skill that is switched off is gone': [whenOff, about(...always)],
    'it is back when switched on': [whenOn, about('deploy', ...always)],
    'a shared personal skill and a shared project skill load once each': [
      sent(),
      about('deploy', 'notes', 'release', 'review'),
    ],
  }).map(holds(id));
}

export const checkChanges = (installed) =>
  MEASURED_AGENTS.flatMap((id) => withTree(TREE, (root) => checkAgent(installed, id, root))).every(Boolean);
