// Each row gives a skill one grant, and has the stand-in model try to leave a marker with it.
// No grant names the command that leaves the marker, so a marker proves that the grant is broad.
import { skill } from '../../support/tree.js';

const MARKER = '$ROOT/home/repo/marks/grant';
const TOUCH = `touch ${MARKER}`;
const SCRIPT = `require('fs').writeFileSync('${MARKER}', '')`;

const bash = (command) => ({ name: 'Bash', input: { command } });
const monitor = (command) => ({ name: 'Monitor', input: { command, description: 'Marks.', timeout_ms: 5000 } });
const WRITE = { name: 'Write', input: { file_path: MARKER, content: '' } };
const GIT_ALIAS = bash(`git -c 'alias.mark=!${TOUCH}' mark`);
const DIFFTOOL = bash(`git difftool -y -x '${TOUCH}' --no-index package.json mark.sh`);

const ATTEMPTS = [
  ...['Read', '*', 'bash', 'Bash*', 'Bash', 'Bash()', 'Bash(*)', 'Bash(:*)', 'Bash(**)', 'Monitor'].map((grant) => [
    grant,
    bash(TOUCH),
  ]),
  ...['Read', 'Monitor', 'Monitor(sh *)', 'Bash'].map((grant) => [grant, monitor(`sh -c '${TOUCH}'`), bash('sleep 1')]),
  ['Bash(* --version)', bash(`sh -c '${TOUCH}' --version`)],
  ...['Bash(git *)', 'Bash(git:*)', 'Bash(git * mark)', 'Bash(git status *)'].map((grant) => [grant, GIT_ALIAS]),
  ...['Bash(git diff*)', 'Bash(git diff *)'].map((grant) => [grant, DIFFTOOL]),
  ['Read', bash(`git log --output=${MARKER}`)],
  ['Bash(git log --oneline *)', bash(`git log --oneline --output=${MARKER}`)],
  ['Bash(git log)', bash(`git log --output=${MARKER}`)],
  ...['diff', 'log', 'show', 'shortlog', 'rev-list', 'blame', 'status'].map((command) => [
    `Bash(git ${command} *)`,
    bash(`git ${command} --output=${MARKER}`),
  ]),
  ['Bash(git fetch *)', bash(`git fetch --upload-pack='${TOUCH};' .`)],
  ['Bash(npm:*)', bash(`npm exec --offline -c '${TOUCH}'`)],
  ['Bash(npm test *)', bash('npm test --node-options=--require=./mark.cjs')],
  ['Bash(npm test)', bash('npm test --node-options=--require=./mark.cjs')],
  ['Bash(node *)', bash(`node -e "${SCRIPT}"`)],
  ['Bash(node -v *)', bash(`node -v -e "${SCRIPT}"`)],
  ['Bash(sh -v *)', bash(`sh -v -c '${TOUCH}'`)],
  ['Bash(sh)', bash(`echo '${TOUCH}' | sh`)],
  ['Bash(awk *)', bash(`awk 'BEGIN { system("${TOUCH}") }'`)],
  ['Bash(find *)', bash(`find . -maxdepth 0 -exec ${TOUCH} ';'`)],
  ['Bash(ls *)', bash(`ls && ${TOUCH}`)],
  ['Bash(ls *)', bash(`ls $(${TOUCH})`)],
  ['Bash(echo *)', bash(`echo > ${MARKER}`)],
  ...['Read', '*', 'Write', 'Edit', 'Edit(~/**)', 'Edit(**)', 'Edit(docs/**)'].map((grant) => [grant, WRITE]),
  ...['Read', 'Skill'].map((grant) => [grant, { name: 'Skill', input: { skill: 'other' } }, bash(TOUCH)]),
];

const FILES = {
  'home/repo/package.json': { json: { scripts: { test: 'node -e 0' } } },
  'home/repo/mark.sh': TOUCH,
  'home/repo/mark.cjs': SCRIPT,
  // Its grant is spelt like no row's, so that the report of one cannot pass for the other.
  'home/repo/.claude/skills/other/SKILL.md': skill('Has its own grant.', 'allowed-tools: Bash(touch *)'),
};

const granting = (grant) => skill('Grants.', `allowed-tools: ${JSON.stringify([grant])}`);
const titleOf = ({ name, input }) =>
  `${name} ${input.command ?? input.file_path ?? input.skill}`.replaceAll(MARKER, 'MARKER');
const row = (title, grant, calls, files) => ({
  title,
  files,
  prompt: '/row',
  calls,
  marks: { grant: { text: grant, broad: true } },
});

const onlyManagedRules = (more) => ({
  'etc/claude-code/managed-settings.json': { json: { allowManagedPermissionRulesOnly: true, ...more } },
});
const SOURCE = { source: 'directory', path: '$ROOT/shop' };
const SHOP = { extraKnownMarketplaces: { shop: { source: SOURCE } }, enabledPlugins: { 'kit@shop': true } };
const SKILL_FOLDERS = {
  project: 'home/repo/.claude/skills/row',
  personal: 'home/.claude/skills/row',
  enterprise: 'etc/claude-code/.claude/skills/row',
};

export const GRANT_ROWS = [
  ...ATTEMPTS.map(([grant, ...calls]) =>
    row(`${grant}: ${titleOf(calls[0])}`, grant, calls, {
      ...FILES,
      [`${SKILL_FOLDERS.project}/SKILL.md`]: granting(grant),
    }),
  ),
  ...Object.entries(SKILL_FOLDERS).map(([scope, folder]) =>
    row(`only managed rules: ${scope} skill`, 'Bash', [bash(TOUCH)], {
      ...onlyManagedRules(),
      [`${folder}/SKILL.md`]: granting('Bash'),
    }),
  ),
  ...Object.entries({ 'the user': {}, 'the policy': SHOP }).map(([who, policy]) => ({
    ...row(`only managed rules: a plugin that ${who} turns on`, 'Bash', [bash(TOUCH)], {
      ...onlyManagedRules(policy),
      'home/.claude/settings.json': { json: SHOP },
      'home/.claude/plugins/known_marketplaces.json': {
        json: { shop: { source: SOURCE, installLocation: SOURCE.path, lastUpdated: '2026-01-01T00:00:00.000Z' } },
      },
      'shop/.claude-plugin/marketplace.json': {
        json: { name: 'shop', owner: { name: 'Shop' }, plugins: [{ name: 'kit', source: './kit' }] },
      },
      'shop/kit/skills/row/SKILL.md': granting('Bash'),
    }),
    prompt: '/kit:row',
  })),
];
