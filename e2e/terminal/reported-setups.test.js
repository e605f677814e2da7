import fs from 'node:fs';
import { expect } from 'vitest';
import { filesOfShellLine, REFUSED_LINES, SHELL_LINES, UNKNOWN_LINES } from '../conformance/shell-lines.js';
import { onLinux } from '../support/system.js';
import { terminal } from './command.js';
import { copy, editJson, INSTALLED, MARKETPLACE, reported } from './reported.js';

const CATALOGUE = `${MARKETPLACE}/.claude-plugin/marketplace.json`;

const relinking = (link, target) => (tree) => {
  fs.unlinkSync(tree.path(link));
  fs.symlinkSync(tree.path(target), tree.path(link));
};
const pasting = (pattern) => async (tree, out) =>
  expect(await tree.paste(`${pattern.exec(out)[0]} --managed-dir ${tree.path('managed')}`)).toMatchObject({ code: 0 });

/** A case, the name asked for, words of `why` and of `check`, and the step that they give. */
const ADVICE = [
  [
    'invented-plugins-list',
    'kit:scan',
    /--plugin-dir ~\/dev\/kit/,
    /plugins is not a setting.*move that folder into ~\/\.claude\/skills/,
    (tree) => copy(tree, 'home/dev/kit', 'home/.claude/skills/kit'),
  ],
  [
    'enabled-plugins-as-list',
    'kit:lint',
    /^(?!.*Turn the plugin on).*ignores the whole settings file that turns it on/s,
    /stay off until it is repaired: kit@shop/,
    pasting(/skillscope repair \S+/),
  ],
  [
    'entry-stale-skill-path',
    'kit:lint',
    /add "\.\/wear\/lint" to "skills" in its entry in marketplace\.json/,
    /old-lint does not exist/,
    (tree) => editJson(tree, CATALOGUE, ({ plugins }) => plugins[0].skills.push('./wear/lint')),
  ],
  [
    'stow-breaks-relative-link',
    'lint',
    /followed from \S+dotfiles\S+ where the link really lies.*by their full path/s,
    /by their full path/,
    relinking('home/.claude/skills/lint', 'home/.agents/skills/lint'),
  ],
  [
    'skills-link-to-nothing',
    'lint',
    /\.claude\/skills: Cannot be read.*Point the link/,
    /Point the link/,
    relinking('home/repo/.claude/skills', 'home/.agents/skills'),
  ],
  [
    'commands-beside-manifest',
    'kit:retro',
    /because kit@shop brings nothing/,
    /move it into commands\//,
    (tree) => copy(tree, `${INSTALLED}/.claude-plugin/commands`, `${INSTALLED}/commands`),
  ],
  ['installed-never-enabled', 'kit:setup', /is off/, /plugin-never-on/, pasting(/skillscope plugin on kit@shop/)],
  [
    'plugin-cloned-by-hand',
    'kit:lint',
    /just because its folder is there/,
    /just because its folder is there.*copy it to ~\/\.claude\/skills\/lint/,
    (tree) => copy(tree, 'home/.claude/plugins/kit-claude-plugin/skills', 'home/.claude/skills'),
    'lint',
  ],
];

onLinux.each(ADVICE)('%s: why and check give the cause, and the next step works', async (...row) => {
  const [name, asked, inWhy, inCheck, follow, runsAs = asked] = row;
  const tree = reported(name);
  const [why, check] = await Promise.all([tree.run(['why', asked]), tree.run(['check'])]);
  expect(why.out + why.err).toMatch(inWhy);
  expect(check.out).toMatch(inCheck);
  await follow(tree, why.out);
  expect((await tree.why(runsAs)).runs.user).toMatch(/\.md$/);
});

onLinux.each(SHELL_LINES)('check warns if Claude Code stops at %s with %j and %j', async (...row) => {
  const { out } = await terminal(filesOfShellLine(row)).run(['check']);
  expect(out.includes('shell-not-allowed')).toBe(!row[3]);
});

const whyOfShellLine = async (row) =>
  JSON.parse((await terminal(filesOfShellLine(row)).run(['why', 'row', '--json'])).out);

onLinux.each([...SHELL_LINES, ...REFUSED_LINES])('why says if %s with %j and %j stops', async (...row) => {
  const { runs, shell } = await whyOfShellLine(row);
  const file = row[3] ? expect.stringMatching(/row\.md$/) : null;
  expect(runs).toEqual({ user: file, model: file });
  expect(shell).toMatchObject([{ outcome: row[3] ? 'unknown' : 'stops' }]);
});

onLinux.each(UNKNOWN_LINES)('why does not promise that %s with %j and %j runs', async (...row) => {
  const { out } = await terminal(filesOfShellLine(row)).run(['why', 'row']);
  expect(out).toMatch(/Typing \/row runs .*row\.md, unless a shell line stops it/);
});

onLinux('why says once that a shell line stops a skill, under any form of its name', async () => {
  const { out } = await reported('plugin-shell-line-not-allowed').run(['why', 'Kit@shop:loop']);
  expect(out).toMatch(/Typing \/kit:loop runs +nothing/);
  expect(out).toContain('Stops');
  expect(out.match(/This line runs setup\.sh/g)).toHaveLength(1);
});

onLinux("why tells of a plugin's shell line that nothing allows", async () => {
  const { findings } = await reported('plugin-shell-line-not-allowed').why('kit:loop');
  expect(findings).toMatchObject([
    { rule: 'shell-not-allowed', line: 6, message: expect.stringContaining('setup.sh') },
  ]);
});

onLinux('why shows a skill once when the entry and the default folder both name it', async () => {
  const tree = reported('entry-names-skill-file');
  editJson(tree, CATALOGUE, ({ plugins }) => Object.assign(plugins[0], { skills: ['./skills/lint'] }));
  expect((await tree.why('kit:lint')).copies).toMatchObject([{ status: 'full' }]);
});

onLinux('why names the name that a skill has lost, since another one may still run it', async () => {
  const { out } = await reported('plugin-non-ascii-names').run(['why', 'kit:天気']);
  expect(out).toContain('It never runs under the name kit:--:');
});

onLinux.each([
  ['dot-claude-in-config-dir', 'lint'],
  ['commands-of-a-package', 'serve'],
  ['skills-inside-a-skill', 'mem'],
  ['flat-file-in-skills', 'lint'],
  ['skills-of-another-agent', 'lint'],
])('%s: the command that why prints makes it run', async (name, asked) => {
  const tree = reported(name);
  const { out } = await tree.run(['why', asked], tree.options);
  const args = /skillscope ((?:bring-in|fix) .*) --managed-dir/.exec(out)[1].split(' ');
  expect(await tree.run(args, tree.options)).toMatchObject({ code: 0 });
  expect((await tree.why(asked)).runs.user).toMatch(/\.md$/);
});
