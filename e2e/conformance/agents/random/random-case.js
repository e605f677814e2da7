import path from 'node:path/posix';
import { diceOf } from '../../random/dice.js';
import { randomSettings } from './settings.js';
import { oddSkill, plainSkill } from './skill-text.js';

/** Few enough that they clash, with each other and with bundled skills. Settings name these. */
const NAMES = ['review', 'Review', 'release', 'deploy', 'plan', 'docs', 'lint', 'test', 'pdf', 'ship', 'triage'];
const BUNDLED_NAMES = ['skill-creator', 'github-pr-media', 'customize-opencode'];

const PLACES = [
  ...Array(4).fill({ cwd: 'home/repo', git: ['home/repo'] }),
  ...Array(3).fill({ cwd: 'home/repo/apps/web', git: ['home/repo'] }),
  { cwd: 'home/repo/apps/web', git: ['home/repo', 'home/repo/apps'] },
  { cwd: 'home/repo/apps', git: [] },
  { cwd: 'work/repo/apps', git: ['work/repo'] },
  { cwd: 'work/repo', git: [] },
  { cwd: 'home', git: [] },
  { cwd: 'home/repo', git: ['home'] },
];

const VARIABLES = [
  [0.12, 'CODEX_HOME', ['$ROOT/home/moved-codex']],
  [0.1, 'GEMINI_CLI_HOME', ['$ROOT/home/moved-gemini']],
  [0.1, 'GEMINI_CLI_TRUST_WORKSPACE', ['true']],
  [0.15, 'COPILOT_HOME', ['$ROOT/home/moved-copilot', '$ROOT/home/.copilot']],
  [0.15, 'COPILOT_SKILLS_DIRS', ['$ROOT/home/more', '$ROOT/home/extra,$ROOT/home/more']],
  [0.1, 'XDG_CONFIG_HOME', ['$ROOT/home/moved-config']],
  [0.1, 'OPENCODE_CONFIG_DIR', ['$ROOT/home/moved-opencode']],
  [0.08, 'OPENCODE_DISABLE_CLAUDE_CODE_SKILLS', ['1', 'true', '0']],
  [0.05, 'OPENCODE_DISABLE_EXTERNAL_SKILLS', ['1']],
  [0.05, 'CLAUDE_CONFIG_DIR', ['$ROOT/home/more']],
  [0.25, 'SKILL_CHAR_BUDGET', ['300', '1200', '2500', '4000', '50000']],
];

const POLICIES = [
  'policy:\n  allow_implicit_invocation: false\n',
  'interface:\n  display_name: Nice\npolicy:\n  allow_implicit_invocation: false\n',
  'policy:\n  allow_implicit_invocation: true\n',
  'policy:\n  products: [chatgpt]\n',
  'policy:\n  products: [codex]\n',
  'policy: [broken\n',
];

function homesOf(env) {
  const moved = (variable, fallback) => env[variable]?.replace('$ROOT/', '') ?? fallback;
  return {
    codex: moved('CODEX_HOME', 'home/.codex'),
    gemini: `${moved('GEMINI_CLI_HOME', 'home')}/.gemini`,
    copilot: moved('COPILOT_HOME', 'home/.copilot'),
    opencode: `${moved('XDG_CONFIG_HOME', 'home/.config')}/opencode`,
  };
}

/** Skills folders, read by some agent or by none. The shared ones come up most. */
function skillsFolders(cwd, homes) {
  const parents = cwd.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const dotFolders = ['.agents', '.agents', '.claude', '.codex', '.gemini', '.github', '.opencode'];
  return [
    ...[...parents, cwd].flatMap((parent) => dotFolders.map((folder) => `${parent}/${folder}/skills`)),
    ...Object.values(homes).map((home) => `${home}/skills`),
    ...Array(6).fill('home/.agents/skills'),
    ...['.copilot/skills', '.config/opencode/skill', 'moved-opencode/skills', 'extra', 'more'].map(
      (at) => `home/${at}`,
    ),
    ...[`${homes.gemini}/extensions/kit/skills`, `${homes.gemini}/../.agents/skills`].map(path.normalize),
    ...[`${cwd}/extra`, `${cwd}/below/.agents/skills`],
  ];
}

/** Adds a skill somewhere, in one of the ways that people and installers lay skills out. */
function addSkill(dice, files, folders, index, text) {
  const folder = dice.pick(folders);
  const own = `${dice.pick(['a', 'b', 'Z'])}-${index}`;
  const groups = ['group', 'group/inner', '.hidden', 'node_modules', 'a/b/c/d/e', 'a/b/c/d/e/f'];
  const at = dice.chance(0.15) ? `${folder}/${dice.pick(groups)}/${own}` : `${folder}/${own}`;
  const stored = `home/store/kit-${index}/skills/stored-${index}`;
  const linkTo = (target, link) => ({
    symlink: dice.chance(0.5) ? `$ROOT/${target}` : path.relative(path.dirname(link), target),
  });
  const layout = dice.between(1, 100);
  const real = layout <= 12 ? stored : at;
  files[`${real}/${dice.chance(0.02) ? 'skill.md' : 'SKILL.md'}`] = text;
  if (layout <= 9) files[at] = linkTo(stored, at);
  else if (layout <= 12) files[`${at}/SKILL.md`] = linkTo(`${stored}/SKILL.md`, `${at}/SKILL.md`);
  else if (layout <= 15) files[`${at}/parts/inner/SKILL.md`] = plainSkill(dice, `inner-${index}`);
  else if (layout <= 17) files[`${folder}/broken-${index}`] = { symlink: 'nowhere' };
  if (dice.chance(0.1)) {
    const link = `${dice.pick(folders)}/link-${index}`;
    files[link] = linkTo(real, link);
  }
  if (dice.chance(0.08)) files[`${real}/agents/openai.yaml`] = dice.pick(POLICIES);
  if (real === stored && dice.chance(0.3))
    files[`home/store/kit-${index}/${dice.pick(['.claude-plugin', '.codex-plugin'])}/plugin.json`] = {
      json: { name: 'kit' },
    };
}

/** A home and a project with some dozens of skills. The same seed gives the same tree. */
export function randomCase(seed) {
  const dice = diceOf(seed);
  const { cwd, git } = dice.pick(PLACES);
  const chosen = VARIABLES.filter(([probability]) => dice.chance(probability));
  const env = Object.fromEntries(chosen.map(([, name, values]) => [name, dice.pick(values)]));
  const homes = homesOf(env);
  const folders = skillsFolders(cwd, homes);
  const shared = ['home/.agents/skills', `${cwd}/.agents/skills`];
  const wordy = dice.chance(0.2);
  const repository = git[0] ?? cwd;
  const files = {};
  const names = [...NAMES];

  let index = 0;
  const add = (where, text) => addSkill(dice, files, where, index++, text);
  dice.several(8, 18, () =>
    add(folders, plainSkill(dice, dice.pick(dice.chance(0.06) ? BUNDLED_NAMES : NAMES), wordy)),
  );
  dice.several(15, wordy ? 70 : 25, () => {
    if (dice.chance(0.3)) names.push(`plain-${index}`);
    add(dice.chance(wordy ? 0.6 : 0.1) ? shared : folders, plainSkill(dice, `plain-${index}`, wordy));
  });
  dice.several(20, 35, () => add(shared, oddSkill(dice, `odd-${index}`)));
  if (dice.chance(0.06)) files[`${dice.pick(folders)}/SKILL.md`] = plainSkill(dice, 'at-the-top');
  if (dice.chance(0.3)) files[`${dice.pick([cwd, path.dirname(cwd)])}/.root`] = '';
  dice.several(0, 3, (number) => {
    const name = dice.chance(0.3) ? dice.pick(NAMES) : `command-${number}`;
    const texts = [plainSkill(dice, name), '# Title\n\nDo the thing.\n', '---\nargument-hint: [file]\n---\nDo it.\n'];
    files[`${dice.pick([cwd, repository, 'home'])}/.claude/commands/${name}.md`] = dice.pick(texts);
  });

  return { cwd, git, env, files: { ...files, ...randomSettings(dice, { cwd, repository, homes, names, files }) } };
}
