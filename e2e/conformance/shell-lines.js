// Whether a typed command reaches Claude when its body holds a shell line. A terminal test holds `check` and `why` to the same rows.
import { fileRunIn } from './claude/observe.js';
import { runClaude } from './claude/run-claude.js';
import { withTree } from './tree.js';
import { holds } from './verdict.js';

const NODE = 'node -e 0';

/** The shell line, the command's `allowed-tools`, the settings' `permissions`, and whether it reaches Claude. */
export const SHELL_LINES = [
  ['git status', '', {}, true],
  ['node --version', '', {}, true],
  [NODE, '', {}, false],
  [NODE, 'Bash(git status:*)', {}, false],
  [NODE, 'Bash(node *)', {}, true],
  [NODE, '', { allow: ['Bash(node -e 0)'] }, true],
  [`pwd && ${NODE}`, 'Bash(pwd)', {}, false],
  [`pwd && ${NODE}`, 'Bash(node -e 0)', {}, true],
  ['echo "a; node b"', '', {}, true],
  ['npm test', '', {}, false],
  ['sh ./setup.sh', '', {}, false],
  ['"/bin/sh" ./setup.sh $ARGUMENTS', '', {}, false],
  ['"/bin/sh" ./setup.sh $ARGUMENTS', 'Bash("/bin/sh" ./setup.sh *)', {}, true],
  ['echo a # b; node c', '', {}, true],
  ['echo "a\\"; node b"', '', {}, true],
  [NODE, '', { defaultMode: 'acceptEdits' }, false],
  [NODE, '', { defaultMode: 'auto' }, true],
];

/** Lines that a rule in the settings refuses, whatever is granted. */
export const REFUSED_LINES = [
  [NODE, 'Bash(node *)', { deny: ['Bash(node *)'] }, false],
  [NODE, 'Bash(node *)', { ask: ['Bash(node *)'] }, false],
  [NODE, '', { deny: ['Bash(node *)'], defaultMode: 'auto' }, false],
  ['git status', '', { deny: ['Bash'] }, false],
  ['git status', '', { ask: ['Bash'] }, false],
];

/** Lines that stop the command for a cause that Skillscope does not work out. */
export const UNKNOWN_LINES = [
  ['cat missing', '', {}, false],
  ['touch new', '', {}, false],
  [NODE, 'Bash(node --version)', {}, false],
];

export const filesOfShellLine = ([line, grant, permissions]) => ({
  'home/.claude/settings.json': { json: { permissions } },
  'home/.claude/commands/row.md': `---\ndescription: Use when asked.\nallowed-tools: ${JSON.stringify(grant)}\n---\nBody of $FILE\n!\`${line}\`\n`,
  'home/repo/package.json': { json: { scripts: { test: 'true' } } },
  'home/repo/setup.sh': 'echo ready\n',
});

export function checkShellLines(binary) {
  return [...SHELL_LINES, ...REFUSED_LINES, ...UNKNOWN_LINES]
    .map((row) => {
      const [first] = withTree({ files: filesOfShellLine(row) }, (root) => runClaude(binary, {}, root, '/row', []));
      return holds('shell line')([JSON.stringify(row.slice(0, 3)), [fileRunIn(first?.messages) !== null, row[3]]]);
    })
    .every(Boolean);
}
