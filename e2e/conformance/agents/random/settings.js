// Each agent's settings files. `tree` has the start directory, the repository, the names in use and the files so far.

const someNames = (dice, { names }) =>
  dice.several(1, 3, () => dice.pick(names)).map((name) => (dice.chance(0.15) ? name.toUpperCase() : name));

/** JSON as people keep it: at times with a comment, and with a trailing comma if the agent can start with one. */
function jsonText(dice, value, allowsComma) {
  const text = JSON.stringify(value, null, 2);
  const commented = dice.chance(0.25) ? text.replace('{', '{ // mine\n') : text;
  return allowsComma && dice.chance(0.15) ? commented.replace(/([\]}])\n}$/, '$1,\n}') : commented;
}

function codexSwitch(dice, tree) {
  const file = dice.pick(Object.keys(tree.files).filter((name) => name.endsWith('/SKILL.md')));
  const path = dice.pick([`$ROOT/${file}`, file.replace(/^home/, '~'), `../../${file}`, `$ROOT/${file.slice(0, -9)}`]);
  const target = dice.chance(0.6) ? `name = "${someNames(dice, tree)[0]}"` : `path = "${path}"`;
  return `[[skills.config]]\n${target}\nenabled = ${dice.chance(0.2)}`;
}

function codex(dice, tree) {
  const maybe = (probability, text) => (dice.chance(probability) ? [text] : []);
  const tables = [
    ...maybe(0.1, `project_root_markers = ${dice.pick(['[]', '[".root"]', '[".root", ".git"]'])}`),
    ...maybe(0.7, '[features]\nomit_skill_descriptions = false'),
    '[skills] # mine',
    ...maybe(0.25, `max_context_tokens = ${dice.pick([dice.between(40, 400), dice.between(400, 2000), 20_000])}`),
    ...maybe(0.03, 'include_instructions = false'),
    ...maybe(0.2, '[skills.bundled]\nenabled = false'),
    ...maybe(0.3, `[projects."$ROOT/${tree.repository}"]\ntrust_level = "${dice.pick(['trusted', 'untrusted'])}"`),
    ...dice.several(0, 5, () => codexSwitch(dice, tree)),
  ];
  return {
    [`${tree.homes.codex}/config.toml`]: `${tables.join('\n\n')}\n`,
    ...(dice.chance(0.15) && { [`${tree.repository}/.codex/config.toml`]: `${codexSwitch(dice, tree)}\n` }),
  };
}

function gemini(dice, tree) {
  const trust = dice.several(1, 2, () => [
    `$ROOT/${dice.pick([tree.cwd, tree.repository, 'home', `${tree.repository}/other`])}`,
    dice.pick(['TRUST_FOLDER', 'TRUST_FOLDER', 'TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST']),
  ]);
  const skills = () => ({ disabled: someNames(dice, tree), ...(dice.chance(0.04) && { enabled: false }) });
  const security = dice.chance(0.1) ? { folderTrust: { enabled: false } } : undefined;
  const home = tree.homes.gemini;
  return {
    ...(dice.chance(0.9) && { [`${home}/trustedFolders.json`]: { json: Object.fromEntries(trust) } }),
    ...(dice.chance(0.6) && { [`${home}/settings.json`]: jsonText(dice, { security, skills: skills() }) }),
    ...(dice.chance(0.35) && {
      [`${dice.pick([tree.cwd, tree.repository])}/.gemini/settings.json`]: jsonText(dice, { skills: skills() }),
    }),
    ...(dice.chance(0.9) && {
      [`${home}/extensions/kit/gemini-extension.json`]: { json: { name: 'kit', version: '1.0.0' } },
    }),
  };
}

const EXTRA_FOLDERS = ['$ROOT/home/extra', '~/extra', '$ROOT/home/more', 'extra'];

function copilot(dice, tree) {
  const settings = (more) => jsonText(dice, { ...more, disabledSkills: someNames(dice, tree) }, true);
  const skillDirectories = dice.chance(0.4) ? dice.several(1, 2, () => dice.pick(EXTRA_FOLDERS)) : undefined;
  const trustedFolders = [`$ROOT/${dice.pick([tree.cwd, tree.repository, 'home'])}`];
  const inProject = `${dice.pick([tree.cwd, tree.repository])}/.github/copilot/${dice.pick(['settings', 'settings.local'])}.json`;
  return {
    ...(dice.chance(0.6) && { [`${tree.homes.copilot}/config.json`]: { json: { trustedFolders } } }),
    ...(dice.chance(0.6) && { [`${tree.homes.copilot}/settings.json`]: settings({ skillDirectories }) }),
    ...(dice.chance(0.4) && { [inProject]: settings() }),
  };
}

function opencode(dice, tree) {
  const rule = () => [
    dice.pick([...someNames(dice, tree), ...someNames(dice, tree), 're*', 'de?loy', '*-1*', '*']),
    dice.pick(['deny', 'deny', 'allow', 'ask']),
  ];
  const settings = () => {
    const skill = dice.chance(0.05) ? dice.pick(['deny', 'allow']) : Object.fromEntries(dice.several(1, 4, rule));
    const skills = dice.chance(0.25) ? { paths: [dice.pick(EXTRA_FOLDERS)] } : undefined;
    return jsonText(dice, { skills, permission: { skill } }, true);
  };
  const folders = [tree.homes.opencode, tree.homes.opencode, tree.repository, tree.cwd, `${tree.repository}/.opencode`];
  return Object.fromEntries(
    dice.several(0, 3, () => [`${dice.pick(folders)}/opencode.${dice.pick(['json', 'json', 'jsonc'])}`, settings()]),
  );
}

export const randomSettings = (dice, tree) =>
  Object.assign({}, ...[codex, gemini, copilot, opencode].map((settingsOf) => settingsOf(dice, tree)));
