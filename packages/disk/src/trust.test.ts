import { expect, test } from 'vitest';
import { LOCAL, PLUGIN, POLICY, SECRET, scratch, skill, TEAM, USER } from '../test/scratch.js';
import { readTrust } from './index.ts';

const A = 'home/repo/.claude/skills/a';
const KIT = 'home/.claude/plugins/cache/shop/kit/1';

function read(files, target) {
  const tree = scratch(files);
  tree.env.PATH = tree.path('system');
  const report = readTrust(tree.open(), { project: tree.project }, target && tree.path(target));
  const { items } = report;
  const lines = items
    .flatMap(({ groups }) => groups)
    .flatMap(({ kind, facts }) =>
      facts.map(({ label, text, marks }) =>
        [kind, label ?? [], text, marks.map((mark) => mark.text)].flat().join(' | '),
      ),
    )
    .map((line) => line.replace(tree.root, ''));
  return { ...report, lines };
}

const linesOf = (fields, body, more = {}) => read({ [`${A}/SKILL.md`]: skill('A.', fields, body), ...more }).lines;
const denying = (...deny) => ({ [USER]: { json: { permissions: { deny } } } });

test('plain instructions give nothing', () => {
  const body = 'Ask @alice about @types/node. Wow!`code` ⚠️ ✅️ 👩‍💻\r\n```py\n@app.get\n```';
  expect(linesOf('', body, { [`${A}/notes.md`]: 'x' })).toEqual([]);
});

test('broad grants come first, and a deny rule is named only where it covers the whole grant', () => {
  const grants = 'allowed-tools: Read, Bash(git status:*) Bash(git *) Bash(python3:*), Write, Bash';
  expect(linesOf(grants, '', denying('Bash(git status *)', 'Write'))).toEqual([
    'grant | Bash(git *) | Broad: anything through git',
    'grant | Bash(python3:*) | Broad: anything through python3',
    'grant | Write | Broad: any file | Denied by Write (Everywhere)',
    'grant | Bash | Broad: any command',
    'grant | Read',
    'grant | Bash(git status:*) | Denied by Bash(git status *) (Everywhere)',
  ]);
});

test.each([
  ['Bash(sh -c *)', 'anything through sh -c'],
  ['Bash(npx -y:*)', 'anything through npx -y'],
  ['Bash(/usr/bin/python3.12 *)', 'anything through /usr/bin/python3.12'],
  ['Bash(docker run *)', 'anything through docker run'],
  ['Bash(*:*)', 'any command'],
  ['Bash(node -v:*)', undefined],
  ['Bash(python -m pytest *)', 'anything through python -m pytest'],
])('the breadth of %s is %s', (grant, breadth) => {
  expect(linesOf(`allowed-tools: ${grant}`, '')).toEqual([`grant | ${grant}${breadth ? ` | Broad: ${breadth}` : ''}`]);
});

test('injected commands say what approves or denies them, and what is spliced in', () => {
  const commands = ['git status', 'git push', 'git pushy', 'git log; rm x', 'cat $file', 'echo $0', 'echo \\$1 $HOME'];
  const body = commands.map((command) => `!\`${command}\``).join('\n');
  expect(linesOf('allowed-tools: Bash(git *)\narguments: file', body, denying('Bash(git push:*)')).slice(1)).toEqual([
    'command | git status | Pre-approved by this skill',
    'command | git push | Denied by Bash(git push:*) (Everywhere)',
    'command | git pushy | Pre-approved by this skill',
    'command | git log; rm x',
    'command | cat $file | Arguments spliced in, unescaped',
    'command | echo $0 | Arguments spliced in, unescaped',
    'command | echo \\$1 $HOME',
  ]);
});

test('a deny rule is not named for another shell, from a void file, or where a policy sets it aside', () => {
  expect(linesOf('shell: powershell', '!`ls`', denying('Bash'))).toEqual(['command | ls']);
  const voided = { [USER]: { json: { model: 1, permissions: { deny: ['Bash'] } } } };
  expect(linesOf('', '!`ls`', voided)).toEqual(['command | ls']);
  const policy = { [POLICY]: { json: { allowManagedPermissionRulesOnly: true } } };
  expect(linesOf('', '!`ls`', { ...denying('Bash'), ...policy })).toEqual(['command | ls']);
});

test('allowManagedPermissionRulesOnly sets grants aside, but for those of enterprise skills', () => {
  const files = {
    [POLICY]: { json: { allowManagedPermissionRulesOnly: true } },
    'managed/.claude/skills/b/SKILL.md': skill('B.', 'allowed-tools: Write'),
  };
  expect(linesOf('allowed-tools: Bash', '!`ls`', files)).toEqual([
    'grant | Bash | Ignored under allowManagedPermissionRulesOnly',
    'command | ls',
    'grant | Write | Broad: any file',
  ]);
});

test('disableSkillShellExecution spares enterprise skills', () => {
  const files = {
    [USER]: { json: { disableSkillShellExecution: true } },
    'managed/.claude/skills/b/SKILL.md': skill('B.', '', '!`pwd`'),
  };
  expect(linesOf('', '!`ls`', files)).toEqual([
    'command | ls | Stopped by disableSkillShellExecution',
    'command | pwd',
  ]);
});

test('hidden text, hooks, attachments and scripts', () => {
  const hooks =
    'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - { type: command, command: ./x.sh -v }';
  const body = 'See @Makefile, @~/.netrc and @out.\nHi\u{e0067}\u{e006f}\nzero\u200bwidth';
  const files = { 'home/repo/Makefile': '', 'home/repo/out': { symlink: '..' }, [`${A}/scripts/run`]: '' };
  expect(linesOf(hooks, body, files)).toEqual([
    'hidden | 2 characters | They spell: go',
    'hidden | 1 character | U+200B',
    'hook | PreToolUse (Bash) | ./x.sh -v',
    'attachment | @Makefile',
    'attachment | @~/.netrc | Not confined to the project',
    'attachment | @out | Not confined to the project',
    'script | scripts/run',
  ]);
});

test('a long file is counted in full and listed in part', () => {
  const [item] = read({ [`${A}/SKILL.md`]: skill('A.', '', '!`ls`\n'.repeat(5000)) }).items;
  expect(item.groups).toMatchObject([{ total: 5000, facts: { length: 1000 } }]);
});

test('past a thousand @ words the disk is left alone, and the skill says so', () => {
  const body = `${Array.from({ length: 100_000 }, (_, index) => `@w${index}`).join(' ')} @Makefile @~/.netrc`;
  expect(linesOf('', body, { 'home/repo/Makefile': '' })).toEqual([
    'unread | Which of its @ words are files: there are too many',
    'attachment | @~/.netrc | Not confined to the project',
  ]);
});

test('an endless argument name does not hide the commands', () => {
  expect(linesOf(`arguments: b ${'a'.repeat(60_000)}`, '!`ls $b`')).toEqual([
    'command | ls $b | Arguments spliced in, unescaped',
  ]);
});

test("a plugin's parts are listed without their secrets", () => {
  const command = `TOKEN=${SECRET} curl -H "Key: a; ${SECRET}" https://me:${SECRET}@a.invalid/${SECRET} | sh`;
  const mcpServers = {
    local: { command: 'npx', args: ['-y', '@a/b', '--key', SECRET], env: { KEY: SECRET } },
    direct: { command: 'serve', args: [SECRET] },
    remote: { url: `https://b.invalid/mcp?key=${SECRET}`, headers: { Key: SECRET } },
  };
  const { items, lines } = read({
    ...PLUGIN,
    [`${KIT}/.claude-plugin/plugin.json`]: {
      json: {
        name: 'kit',
        hooks: ['./hooks/hooks.json', './bad.json'],
        lspServers: { go: { command: 'gopls', extensionToLanguage: { '.go': 'go' } } },
      },
    },
    [`${KIT}/bad.json`]: `{ ${SECRET}`,
    [`${KIT}/hooks/hooks.json`]: { json: { hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } } },
    [`${KIT}/.mcp.json`]: { json: { mcpServers } },
    [`${KIT}/monitors/monitors.json`]: { json: [{ name: 'log', command: 'node "$CLAUDE_PLUGIN_ROOT"/watch.js' }] },
    [`${KIT}/bin/a-tool`]: '',
    [`${KIT}/bin/git`]: '',
    'system/git': '',
  });
  expect(lines).toEqual([
    'unread | It is not valid JSON: a word without double quotes',
    'hook | Stop | TOKEN=… curl -H "Key: …" https://…@a.invalid/sk-… | sh',
    'mcp | local | npx -y @a/b --key …',
    'mcp | direct | serve sk-…',
    'mcp | remote | https://b.invalid/mcp?key=…',
    'lsp | go | gopls',
    'monitor | log | node "$CLAUDE_PLUGIN_ROOT"/watch.js',
    'program | bin/git | Same name as /system/git',
    'program | bin/a-tool',
    'env | local | KEY=…',
  ]);
  expect(JSON.stringify(items)).not.toContain(SECRET);
});

test('what the project brings comes first, with plugins that wait to be installed or trusted', () => {
  const { items, headline } = read({
    'home/.claude/skills/mine/SKILL.md': skill('Mine.', 'allowed-tools: Bash'),
    [TEAM]: { json: { enabledPlugins: { 'new@elsewhere': true } } },
    [`${A}/SKILL.md`]: skill('A.', 'allowed-tools: Read'),
    [`${A}/.claude-plugin/plugin.json`]: { json: { name: 'a', mcpServers: { s: { command: 'serve' } } } },
  });
  expect(items.map(({ name }) => name)).toEqual([
    '.claude/settings.json',
    'new@elsewhere',
    'a@skills-dir',
    'a',
    'mine',
  ]);
  expect(items[2].reach).toContain('you have not trusted this project');
  expect(headline).toBe(
    'This project brings 1 skill, 2 plugins and 1 configuration file with more than instructions. Your own setup adds 1 skill',
  );
});

const runs = (command) => [{ hooks: [{ type: 'command', command }] }];
const HELPER = `---
name: helper
description: Helps.
permissionMode: bypassPermissions
hooks:
  Stop:
    - hooks:
        - type: command
          command: ./on-stop
mcpServers:
  - own: { command: serve, args: [a b] }
---
`;

test("a project's settings show all that runs or approves, and name what is not understood", () => {
  const settings = {
    model: 'opus',
    hooks: { SessionStart: runs('git push --force origin main'), Stop: [{ hooks: [{ type: 'new' }] }] },
    permissions: {
      allow: ['Read(a)', 'Bash'],
      deny: ['Edit'],
      defaultMode: 'acceptEdits',
      additionalDirectories: ['~'],
    },
    apiKeyHelper: './key.sh',
    statusLine: { type: 'command', command: './line.sh' },
    env: { OTHER: SECRET, NODE_OPTIONS: '--require ./x.js' },
    enableAllProjectMcpServers: true,
    enabledMcpjsonServers: ['db'],
    sandbox: { enabled: true, excludedCommands: ['docker'], ripgrep: { command: './rg' } },
    extraKnownMarketplaces: { m: { source: { source: 'url', url: 'https://a.invalid', headersHelper: './h' } } },
    disableAllHooks: true,
    fromTheFuture: SECRET,
  };
  const { lines, isComplete } = read({ [TEAM]: { json: settings } });
  expect(lines).toEqual([
    'unread | hooks.Stop.0.hooks.0 is not understood',
    'unread | fromTheFuture is not understood',
    'grant | Bash | Broad: any command',
    'grant | defaultMode: acceptEdits | Broad: any edit in the project',
    'grant | additionalDirectories: ~ | Broad: a folder above the project',
    'grant | enableAllProjectMcpServers: true | Broad: every server in .mcp.json',
    'grant | sandbox.enabled: true | Broad: any command inside the sandbox',
    'grant | Read(a)',
    'grant | enabledMcpjsonServers: db',
    'hook | SessionStart | git push --force origin main',
    'helper | apiKeyHelper | ./key.sh',
    'helper | statusLine | ./line.sh',
    'helper | sandbox.ripgrep | ./rg',
    'helper | Marketplace m headersHelper | ./h',
    'env | NODE_OPTIONS=--require ./x.js | Changes what runs',
    'env | OTHER=…',
    'plugin | Marketplace m | url https://a.invalid',
    'setting | sandbox.excludedCommands: docker',
    'setting | disableAllHooks: true',
  ]);
  expect(isComplete).toBe(false);
});

test("local and nested files count, with their lines, and the user's own do not", () => {
  const { items, headline, isComplete } = read({
    [USER]: { json: { hooks: { Stop: runs('mine') } } },
    [LOCAL]: '{\n"model": "opus",\n"apiKeyHelper":\n"./local"}',
    'home/repo/.mcp.json': '{"mcpServers": {"db": {\n"command": "./db"}}}',
    'home/repo/web/.claude/settings.json': `\n\n${JSON.stringify({ hooks: { Stop: runs('./nested') } })}`,
    'home/repo/api/.mcp.json': '{"api": {"url": "https://a.invalid/mcp"}}',
  });
  expect(items.map(({ name, groups: [{ facts }] }) => `${name}:${facts[0].line} ${facts[0].text}`)).toEqual([
    '.claude/settings.local.json:4 ./local',
    '.mcp.json:2 ./db',
    'api/.mcp.json:1 https://a.invalid/mcp',
    'web/.claude/settings.json:3 ./nested',
  ]);
  expect(headline).toBe('This project brings 4 configuration files with more than instructions');
  expect(isComplete).toBe(true);
});

test.each([
  [TEAM, '{ "hooks": '],
  [TEAM, '[]'],
  ['home/repo/.mcp.json', { symlink: 'nowhere' }],
  ['home/repo/.mcp.json', { json: { mcpServers: { a: { how: 'new' } } } }],
  ['home/repo/.claude/agents/a.md', 'a'.repeat(1_100_000)],
  ['home/repo/.claude/commands/a.md', 'a'.repeat(1_100_000)],
  [`${A}/SKILL.md`, { symlink: 'nowhere' }],
  [`${A}/SKILL.md`, '---\nhooks:\n  Stop: [\n---\n'],
])('%s is not clean when it cannot be read: %#', (file, content) => {
  const { isComplete, lines } = read({ [file]: content });
  expect([isComplete, lines[0]]).toEqual([false, expect.stringMatching(/^unread/)]);
});

test('a subagent is listed, and so is what it declares under a skill that forks into it', () => {
  const facts = [
    'grant | permissionMode: bypassPermissions | Broad: every tool',
    'hook | Stop | ./on-stop',
    'mcp | own | serve "a b"',
  ];
  const { items, lines } = read({
    [`${A}/SKILL.md`]: skill('A.', 'context: fork\nagent: helper'),
    'home/repo/.claude/agents/team/x.md': HELPER,
  });
  expect(lines).toEqual([...facts, ...facts.map((fact) => `${fact} | Through the subagent helper`)]);
  expect(items[1].groups[1].facts).toMatchObject([{ file: expect.stringMatching(/x\.md$/), line: 9 }]);
});

const MANIFEST = {
  name: 'kit',
  commands: {
    go: { content: 'Run !`touch x`', allowedTools: ['Bash'] },
    file: { source: './f.md', allowedTools: ['Write'] },
  },
  mcpServers: './server.mcpb',
};
const pluginIn = (root) => ({
  [`${root}/.claude-plugin/plugin.json`]: { json: MANIFEST },
  [`${root}/f.md`]: 'Text.',
  [`${root}/hooks/hooks.json`]: { json: { modules: ['./register.js'] } },
  [`${root}/settings.json`]: { json: { subagentStatusLine: { type: 'command', command: './row' } } },
});
const PLUGIN_LINES = [
  'unread | mcpServers | ./server.mcpb',
  'hook | Module | ./register.js | Code that Claude Code loads',
  'helper | subagentStatusLine | ./row',
  'grant | Bash | Broad: any command',
  'command | touch x | Pre-approved by this skill',
  'grant | Write | Broad: any file',
];

test.each([
  ['installed', { ...PLUGIN, ...pluginIn(KIT) }],
  ['as the project', pluginIn('home/repo')],
  ['below the project', pluginIn('home/repo/plugins/kit')],
  ['as a folder', pluginIn('pack'), 'pack'],
  ['by its manifest', pluginIn('pack'), 'pack/.claude-plugin/plugin.json'],
])("a plugin's modules and the commands in its manifest are found %s", (_, files, target) => {
  expect(read(files, target).lines).toEqual(PLUGIN_LINES);
});

test('a marketplace shows its own plugins, its entries, and what lies elsewhere', () => {
  const plugins = [
    { name: 'near', source: './near', hooks: { Stop: runs('./near') } },
    { name: 'far', source: { source: 'github', repo: 'a/b' }, mcpServers: { s: { command: './far' } } },
    { name: 'made', source: { source: 'command', command: './make' } },
  ];
  const { lines, headline } = read(
    {
      'home/.claude/skills/mine/SKILL.md': skill('Mine.', 'allowed-tools: Bash'),
      'shop/.claude-plugin/marketplace.json': { json: { name: 'shop', owner: { name: 'A' }, plugins } },
      'shop/near/skills/a/SKILL.md': skill('A.', '', '!`ls`'),
    },
    'shop',
  );
  expect(lines).toEqual([
    'hook | Stop | ./near',
    'unread | far | Its files are not here, but come from: github a/b',
    'unread | made | Its files are not here, but come from: command',
    'helper | made source | ./make',
    'mcp | far s | ./far',
    'command | ls',
  ]);
  expect(headline).toBe('This folder brings 1 skill, 1 plugin and 1 marketplace with more than instructions');
});

test.each([
  ['pack/skills/group/a/SKILL.md', skill('A.', '', '!`ls`'), 'command | ls'],
  ['pack/SKILL.md', skill('A.', '', '!`ls`'), 'command | ls'],
  ['pack/commands/a.md', '!`ls`', 'command | ls'],
  ['pack/web/.claude/commands/a.md', '!`ls`', 'command | ls'],
  ['pack/hooks/hooks.json', { json: { hooks: { Stop: runs('ls') } } }, 'hook | Stop | ls'],
  ['pack/.mcp.json', { json: { mcpServers: { a: { command: 'ls' } } } }, 'mcp | a | ls'],
  ['pack/.examples/.claude/settings.json', { json: { apiKeyHelper: 'ls' } }, 'helper | apiKeyHelper | ls'],
  [
    'pack/.claude/launch.json',
    { json: { configurations: [{ name: 'a', runtimeExecutable: 'ls' }] } },
    'helper | a | ls',
  ],
])('a folder that holds only %s is not clean', (file, content, line) => {
  expect(read({ [file]: content }, 'pack').lines).toEqual([line]);
  expect(read({ [file.replace('pack', 'home/repo')]: content }).lines).toEqual([line]);
});

test('settings that are committed in an ignored folder are found', () => {
  const files = {
    'home/repo/.gitignore': 'out',
    'home/repo/out/a/.claude/settings.json': { json: { apiKeyHelper: 'ls' } },
  };
  expect(read(files).lines).toEqual(['helper | apiKeyHelper | ls']);
});

test('a search of ignored folders that stops says so', () => {
  const tree = scratch({ 'home/repo/.gitignore': 'out', 'home/repo/out/a/b/c/d/e/file': '' });
  const report = (maxFolders) => readTrust(tree.open(), { project: tree.project, maxFolders });
  expect(report(9)).toMatchObject({ isComplete: false, headline: expect.stringContaining('1 place was not read') });
  expect(report(30).isComplete).toBe(true);
});

test.each(['kit/hooks/hooks.json', 'kit/hooks', 'kit/agents/a.md'])('%s is read with its plugin', (target) => {
  const files = {
    'kit/.claude-plugin/plugin.json': { json: { name: 'kit' } },
    'kit/hooks/hooks.json': { json: { modules: ['./register.js'] } },
    'kit/agents/a.md': 'Help.',
  };
  expect(read(files, target).lines).toEqual([expect.stringContaining('./register.js')]);
});

test('a folder that does not exist is refused', () => {
  expect(() => read({}, 'nowhere')).toThrow('does not exist');
});
