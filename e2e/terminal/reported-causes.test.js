import fs from 'node:fs';
import { expect, test } from 'vitest';
import { onLinux } from '../support/system.js';
import { skill, terminal } from './command.js';
import { copy, editJson, INSTALLED, MARKETPLACE, reported } from './reported.js';

const SETTINGS = 'home/.claude/settings.json';
const SKILL = skill('Lints code. Use when asked.');
const gitmodules = (path) => `[submodule "shared"]\n\tpath = ${path}\n\turl = https://example.test/shared.git\n`;

const writing = (file) => (tree) => tree.write({ [file]: SKILL });
const pasting = (pattern) => async (tree, out) =>
  expect(await tree.paste(`${pattern.exec(out)[0]} --managed-dir ${tree.path('managed')}`)).toMatchObject({ code: 0 });

/** What `claude plugin install` leaves behind. ../conformance/plugin-advice.js runs the real command. */
const installing = (name) => (tree) => {
  const folder = `home/.claude/plugins/cache/shop/${name}/2.0.0`;
  copy(tree, `${MARKETPLACE}/kit`, folder);
  editJson(tree, 'home/.claude/plugins/installed_plugins.json', ({ plugins }) => {
    plugins[`${name}@shop`] = [{ ...plugins['kit@shop'][0], installPath: tree.path(folder) }];
  });
  tree.write({ [SETTINGS]: { json: { enabledPlugins: { [`${name}@shop`]: true } } } });
};

/** A case, the name asked for, words of both `why` and `check`, their step, and the name that then runs. */
const ADVICE = [
  [
    'command-wraps-its-skill',
    'kit:lint',
    /the plugin command ranks higher.*Rename or remove one/s,
    (tree) => fs.rmSync(tree.path(`${INSTALLED}/commands/lint.md`)),
  ],
  [
    'plugin-submodule-not-fetched',
    'kit:lint',
    /vendor is a git submodule that was not fetched.*Run `claude plugin uninstall kit@shop`, then/s,
    writing(`${INSTALLED}/vendor/skills/lint/SKILL.md`),
  ],
  [
    'marketplace-submodule-not-fetched',
    'kit:lint',
    /`git -C \S+marketplaces\/shop submodule update --init --recursive`, then `claude plugin uninstall/,
    (tree) => [writing(`${MARKETPLACE}/kit/skills/lint/SKILL.md`), installing('kit')].map((step) => step(tree)),
  ],
  [
    'project-submodule-not-fetched',
    'lint',
    /^(?!.*Point the link).*tools, a git submodule that was not fetched.*submodule update --init/s,
    writing('home/repo/tools/skills/lint/SKILL.md'),
  ],
  ['renamed-without-map', 'kit:lint', /renamed it to tools.*install tools@shop/s, installing('tools'), 'tools:lint'],
  [
    'key-names-other-marketplace',
    'kit:lint',
    /skillscope plugin on kit@shop/,
    pasting(/skillscope plugin on kit@shop/),
  ],
  ['repository-cloned-as-skills', 'lint', /inside category folders/, pasting(/skillscope fix \S+ \S+ \S+/)],
  [
    'loose-file-in-plugins',
    'lint',
    /in ~\/\.claude\/plugins, where Claude Code does not look/,
    pasting(/skillscope bring-in \S+ lint/),
  ],
  [
    'skill-file-without-folder',
    'lint',
    /^(?!.*knows lint as).*Move it to <name>\/SKILL\.md/s,
    (tree) => copy(tree, 'home/repo/.claude/skills/SKILL.md', 'home/repo/.claude/skills/lint/SKILL.md'),
  ],
  [
    'manifest-skills-names-commands',
    'kit:lint',
    /^(?!.*A loose file).*add "\.\/" to "skills" in plugin\.json/s,
    (tree) =>
      editJson(tree, `${INSTALLED}/.claude-plugin/plugin.json`, (manifest) =>
        Object.assign(manifest, { skills: [manifest.skills, './'] }),
      ),
  ],
  ['permission-voids-plugins', 'kit:lint', /permissions\.allow must be a list/, pasting(/skillscope repair \/\S+/)],
];

onLinux.each(ADVICE)('%s: why and check give the cause, and the next step works', async (...row) => {
  const [name, asked, words, follow, runsAs = asked] = row;
  const tree = reported(name);
  const [why, check] = await Promise.all([['why', asked], ['check']].map((args) => tree.run(args, tree.options)));
  expect(why.out).toMatch(words);
  expect(check.out).toMatch(words);
  await follow(tree, why.out);
  expect((await tree.why(runsAs)).runs.user).toMatch(/(SKILL|\.claude\/commands\/lint)\.md$/);
});

onLinux.each([
  ['prefix-of-the-manual', 'k:lint', 'kit:lint'],
  ['prefix-in-front-matter', 'code:lint', 'kit:code-lint'],
  ['dash-for-colon', 'kit-lint', 'kit:lint'],
  ['dash-for-colon', 'kit.lint', 'kit:lint'],
])('%s: %s leads to the name that runs', async (name, asked, real) => {
  const { headline, matches } = await reported(name).why(asked);
  expect(headline).toBe(`Claude Code knows ${asked} as ${real}.`);
  expect(matches[0].runs.user).toMatch(/SKILL\.md$/);
});

onLinux('a setting with the wrong marketplace is pointed to the one that has the plugin', async () => {
  const { out } = await reported('key-names-other-marketplace').run(['check']);
  expect(out).toContain('run `claude plugin install kit@shop`, and take kit@example-shop out of enabledPlugins');
});

onLinux('a plugin with other skills is not taken for a new name', async () => {
  const tree = reported('renamed-without-map');
  fs.renameSync(tree.path(`${MARKETPLACE}/kit/skills/lint`), tree.path(`${MARKETPLACE}/kit/skills/ship`));
  expect((await tree.run(['check'])).out).toContain(
    'lists no plugin called kit. Run `claude plugin marketplace update',
  );
});

test.each(['.claude', '.claude/skills', '.claude/skills/lint'])(
  'an empty submodule at %s is reported',
  async (path) => {
    const tree = terminal({ 'home/repo/.gitmodules': gitmodules(path), [`home/repo/${path}`]: { folder: true } });
    for (const args of [['why', 'lint'], ['check']]) {
      const { out, err } = await tree.run(args);
      expect(out + err).toContain('a git submodule that was not fetched');
    }
  },
);

onLinux('a skills folder that links into an empty submodule is reported once, by its cause', async () => {
  const tree = terminal({
    'home/repo/.gitmodules': gitmodules('tools'),
    'home/repo/tools': { folder: true },
    'home/repo/.claude/skills': { symlink: '../tools/skills' },
  });
  expect((await tree.run(['check'])).out).toMatch(/^(?!.*Point the link).*not fetched.*\b1 error/s);
});

test('a submodule that holds no skills folder, a stale entry and a note in plugins raise nothing', async () => {
  const tree = terminal({
    'home/repo/.gitmodules': gitmodules('vendor') + gitmodules('.claude/skills/gone'),
    'home/repo/vendor': { folder: true },
    'home/.claude/plugins/notes.md': '# Notes\n',
  });
  expect((await tree.run(['check'])).out).toContain('No error and no warning');
});

onLinux("single files in other folders, and a plugin's subagents, are found by name", async () => {
  const tree = reported('dash-for-colon');
  tree.write({ 'home/.claude/prompts/ship.md': 'Ship it.\n', [`${INSTALLED}/agents/audit.md`]: SKILL });
  expect((await tree.why('ship')).unread).toMatchObject([{ code: 'wrong-folder' }]);
  expect((await tree.why('kit:audit')).unread).toMatchObject([{ code: 'subagent' }]);
});

onLinux('no repair is offered for a file that only its owner can mend', async () => {
  const tree = reported('permission-voids-plugins');
  editJson(tree, SETTINGS, ({ permissions }) => Object.assign(permissions, { allow: 'Read, Bash(git:*)' }));
  const { out } = await tree.run(['why', 'kit:lint']);
  expect(out).toContain('permissions.allow must be a list');
  expect(out).not.toContain('skillscope repair');
});
