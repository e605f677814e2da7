// What the built command promises about real runs, checked against Claude Code on the same tree.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BIN, skill } from '../support/tree.js';
import { fileRunIn } from './claude/observe.js';
import { runClaude } from './claude/run-claude.js';
import { environment, startDirectory, withTree } from './tree.js';

const [MINE, OURS] = ['home/.claude/skills/deploy', 'home/repo/.claude/skills/deploy'];
const FILES = {
  [`${MINE}/SKILL.md`]: skill('Mine.', 'name: deploy', 'Body of $FILE'),
  [`${OURS}/SKILL.md`]: skill('Ours.', '', 'Body of $FILE'),
};

function verified({ skillscope, claude, root }, edit) {
  claude('hello');
  if (edit) fs.writeFileSync(path.join(root, MINE, 'SKILL.md'), skill('Edited.'));
  const { agrees, causes } = skillscope('verify');
  return [
    { agrees, causes: causes.map(({ code }) => code) },
    { agrees: !edit, causes: edit ? ['files-changed'] : [] },
  ];
}

/** A body names the place where it was first written, which tells the copies apart wherever they are now. */
function previewed({ skillscope, claude }, ...command) {
  const { names } = skillscope(...command, '--dry-run');
  skillscope(...command);
  const markOf = (copy) => copy && /\[\[(.+)\]\]/.exec(fs.readFileSync(copy.file, 'utf8'))[1];
  const ran = ({ name }) => [claude(`/${name}`), claude('hello', [{ name: 'Skill', input: { skill: name } }])];
  return [names.map(ran), names.map(({ after }) => [markOf(after.user), markOf(after.model)])];
}

const CHECKS = {
  'verify agrees with a real transcript': (tools) => verified(tools, false),
  'verify names an edit as the cause': (tools) => verified(tools, true),
  'after a rename, each name runs the file that the preview promised': (tools) =>
    previewed(tools, 'rename', path.join(tools.root, MINE), 'mine'),
  'after an archive, the name runs the file that the preview promised': (tools) =>
    previewed(tools, 'archive', path.join(tools.root, MINE)),
};

export function checkPromises(binary) {
  const holds = ([title, check]) =>
    withTree({ files: FILES }, (root) => {
      const flags = [
        '--json',
        '--project',
        startDirectory({}, root),
        '--managed-dir',
        path.join(root, 'etc/claude-code'),
      ];
      const skillscope = (...args) =>
        JSON.parse(execFileSync(process.execPath, [BIN, ...args, ...flags], { env: environment({}, root) }));
      const claude = (prompt, calls = []) => fileRunIn(runClaude(binary, {}, root, prompt, calls).at(-1)?.messages);
      const [actual, expected] = check({ root, skillscope, claude });
      const isKept = isDeepStrictEqual(actual, expected);
      console.log(
        isKept
          ? `Holds: ${title}`
          : `FAILS: ${title}\n  got      ${JSON.stringify(actual)}\n  expected ${JSON.stringify(expected)}`,
      );
      return isKept;
    });
  return Object.entries(CHECKS).map(holds).every(Boolean);
}
