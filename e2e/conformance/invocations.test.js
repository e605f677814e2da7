import fs from 'node:fs';
import path from 'node:path';
import { previewRun } from '@skillscope/core';
import { forkNotes, runNotes } from '@skillscope/core/presentation';
import { machineOf, Workspace } from '@skillscope/disk';
import { expect, test } from 'vitest';
import { caseOf, INVOCATIONS } from './invocations.js';
import { environment, startDirectory, withTree } from './tree.js';

function preview(row, files = {}) {
  const { name, testCase } = caseOf(row);
  return withTree({ ...testCase, files: { ...testCase.files, ...files } }, (root) => {
    const at = (relative) => path.join(root, relative);
    const workspace = new Workspace(
      machineOf(environment(testCase, root), at('home'), at('etc/claude-code')),
      at('data'),
    );
    const { typed, snapshot } = workspace.inventory({ project: startDirectory(testCase, root) });
    const skill = typed(name);
    const run = previewRun(skill, fs.readFileSync(skill.file, 'utf8'), row.typed ?? '', workspace.files.open, snapshot);
    return JSON.parse(JSON.stringify({ ...run, notes: runNotes(skill, run) }).replaceAll(root, '$ROOT'));
  });
}

test.each(INVOCATIONS)('as Claude Code sent it: $about', (row) => {
  const echoed = ({ kind, text }) => (kind === 'command' ? text.replace(/^echo /, '') : text);
  expect(preview(row).pieces.map(echoed).join('')).toBe(row.sent);
});

test('a mention attaches what exists, if it follows white space', () => {
  const files = Object.fromEntries(
    ['repo/a', 'repo/b c', 'repo/d', 'repo/e', 'repo/sub/f', 'g', 'repo/h'].map((name) => [`home/${name}`, 'text']),
  );
  const body = '@a, @./a @"b c" x@d (@d) `@d` @e#L2-3 @sub/ @~/g @missing $0';
  expect(preview({ body, typed: '@h' }, files).attachments).toEqual([
    { path: '$ROOT/home/repo/a', isFolder: false },
    { path: '$ROOT/home/repo/b c', isFolder: false },
    { path: '$ROOT/home/repo/e', isFolder: false, lines: '2-3' },
    { path: '$ROOT/home/repo/sub', isFolder: true },
    { path: '$ROOT/home/g', isFolder: false },
    { path: '$ROOT/home/repo/h', isFolder: false },
  ]);
});

test('a fork needs the exact name of its subagent, and the project wins over the user', () => {
  const agent = (name) => `---\nname: ${name}\ndescription: Helps.\ntools: Read\n---\nHelp.`;
  const files = {
    'home/.claude/skills/kit/agents/helper.md': agent('helper'),
    'home/.claude/agents/both.md': agent('both'),
    'home/repo/.claude/agents/both.md': agent('both'),
  };
  const fork = (name) =>
    preview({ kind: 'plugin skill', fields: `context: fork\nagent: ${name}`, body: '' }, files).fork;
  expect(fork('helper')).toEqual({ agent: 'general-purpose', missing: 'helper', hasMemory: true });
  expect(fork('kit:helper').definition.tools).toEqual(['Read']);
  expect(fork('both').definition.file).toBe('$ROOT/home/repo/.claude/agents/both.md');
  expect(forkNotes(fork('Explore'))).toContain('It does not get your CLAUDE.md files.');
  expect(preview({ body: '' }).fork).toBeNull();
});

test('the notes name what stays as written', () => {
  expect(preview({ body: `$1 \${CLAUDE_PLUGIN_ROOT} \${CLAUDE_SESSION_ID}`, typed: 'a' }).notes).toEqual([
    expect.stringContaining('added at the end'),
    expect.stringContaining('$1'),
    expect.stringContaining('CLAUDE_PLUGIN_ROOT'),
    expect.stringContaining('CLAUDE_SESSION_ID'),
  ]);
});

test.each([
  ['1,000 characters of arguments', { body: '', typed: 'a'.repeat(1001) }],
  ['500,000 characters of text', { body: '$0 '.repeat(20_000), typed: 'a'.repeat(1000) }],
  ['1,000 characters of argument names', { body: '', fields: `arguments: ${'ab '.repeat(501)}` }],
  ['500 injected commands', { body: '!`echo` '.repeat(501) }],
  ['500 @ mentions', { body: Array.from({ length: 501 }, (_, index) => `@${index}`).join(' ') }],
])('more than %s is refused', (limit, row) => {
  expect(() => preview(row)).toThrow(`at most ${limit}`);
});
