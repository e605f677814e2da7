import { expect, test } from 'vitest';
import { coversCommand, grantsIn, whyBroad } from './permissions.ts';

const BROAD = {
  'any command': 'Bash Bash() Bash(*) Bash(:*) Bash(* --version) Monitor PowerShell',
  'anything through git': 'Bash(git *) Bash(git:*) Bash(git*) Bash(git * main)',
  'anything through git diff': 'Bash(git diff*)',
  'any file through git diff --output': 'Bash(git diff *) Bash(git diff:*)',
  'any file through git log --output': 'Bash(git log*) Bash(git log --oneline *)',
  'anything through npm': 'Bash(npm:*)',
  'anything through ls': 'Bash(ls*) Bash(ls * | sh)',
  'anything through lsof': 'Bash(lsof *)',
  'anything through python -v': 'Bash(python -v *)',
  'anything through sh': 'Bash(sh)',
  'anything through never-heard-of': 'Bash(never-heard-of *) Monitor(never-heard-of *)',
  'any file': 'Write Edit() Edit(**) Edit(./**) Edit(//**) Edit(../**)',
  'files outside the project': 'Edit(~/**) Edit(~/) Edit(~/.bashrc) Write(//etc/*) Edit(src/../../**)',
  'hidden files': 'Edit(.claude/**) Edit(.claude) Write(.mcp.json) Edit(/.git/hooks/*)',
  'files all over the project': 'Edit(**/*.json) Edit(*.sh)',
  'any site': 'WebFetch WebFetch(domain:*) WebFetch(domain:*.com) WebFetch(domain:example.*)',
  'a whole server': 'mcp__github mcp__github__*',
  'any matching tool of a server': 'mcp__github__delete_* mcp__github__*_issue',
  'any skill, with its own grants': 'Skill Skill(*)',
  'a tool not known to be narrow': 'NextYearsTool',
};

const NARROW = `* mcp__* bash Read Grep Agent(Explore) Skill(commit *) mcp__github__get_* mcp__github__create_issue
  Bash(npm test) Bash(ls *) Bash(git status:*) Bash(git status*) Bash(git log --oneline) Bash(gh pr view *)
  Edit(docs/**) Edit(/src/**/*.ts) Write(./notes.md) WebFetch(domain:example.com) WebFetch(domain:*.example.com)`;

test.each(Object.entries(BROAD).flatMap(([why, grants]) => grantsIn(grants).map((grant) => [grant, why])))(
  '%s is broad: %s',
  (grant, why) => expect(whyBroad(grant)).toBe(why),
);

test.each(grantsIn(NARROW))('%s is not broad', (grant) => expect(whyBroad(grant)).toBeUndefined());

test('empty brackets cover the whole tool', () => expect(coversCommand('Bash()', 'Bash', 'a | b')).toBe(true));
