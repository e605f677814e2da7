import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { configFiles } from '../../apps/cli/src/demo/config.ts';
import { packFiles } from '../../apps/cli/src/demo/packs.ts';
import { SKILL_FILES } from '../../apps/cli/src/demo/skills.ts';
import { commandsIn } from '../faults/surface.js';
import { BIN } from '../support/tree.js';
import { skill, terminal } from './command.js';

const helpOf = (...command) => execFileSync(process.execPath, [BIN, ...command, '--help'], { encoding: 'utf8' });
const examplesIn = (help) => help.split('Examples:')[1]?.trim().split(/\n +/) ?? [];

/** What must have happened before a command's examples. */
const EARLIER = {
  undo: ['set off diagram', 'set off translate'],
  redo: ['set off diagram', 'undo'],
  update: ['add ../team-skills --yes'],
  remove: ['add ../team-skills --yes'],
  restore: ['archive .claude/skills/incident'],
};

/** The examples name what the demo holds, so that people can try them there. */
function exampleTree() {
  const inHome = Object.entries({ ...SKILL_FILES, ...configFiles('$ROOT/home'), ...packFiles('$ROOT/home') });
  return terminal({
    ...Object.fromEntries(inHome.map(([file, text]) => [`home/${file}`, text])),
    'home/work/team-skills/notes/SKILL.md': skill('Takes notes.', 'name: notes'),
    'home/work/shop/.claude/skill/notes/SKILL.md': skill('Takes notes.'),
  });
}

test.each(['', ...commandsIn(helpOf())])('the examples in "%s --help" run when pasted', async (command) => {
  const examples = examplesIn(command ? helpOf(command) : helpOf());
  expect(examples).not.toEqual([]);
  const tree = exampleTree();
  for (const line of [...(EARLIER[command] ?? []).map((earlier) => `skillscope ${earlier}`), ...examples]) {
    const isolated = line.replace('skillscope', `skillscope --managed-dir ${tree.path('managed')}`);
    const { code, err } = await tree.paste(isolated, { cwd: tree.path('home/work/shop') });
    expect(err, line).not.toMatch(/^skillscope: |^ +at /m);
    // The demo has errors for `check` to find.
    expect(line.startsWith('skillscope check') ? [0, 1] : [0], line).toContain(code);
  }
});

test('help groups the commands by task, and lists the allowed values', () => {
  expect(helpOf()).toMatch(/^Take changes back:\n {2}history /m);
  expect(helpOf()).not.toMatch(/^Commands:/m);
  expect(helpOf('set').replace(/\s+/g, ' ')).toContain('"on", "name-only", "user-invocable-only", "off", "inherit"');
  expect(helpOf('move').replace(/\s+/g, ' ')).toContain('"personal", "project"');
});
