// The commands that no argument can turn into a way to start another program. Many that look harmless are missing on
// purpose: `rg --pre`, `sort --compress-program`, `git push --receive-pack` and `npm test --node-options` all run one.

const words = (text: string): string[] => text.trim().split(/\s+/);
const under = (program: string, subcommands: string): string[] =>
  words(subcommands).map((subcommand) => `${program} ${subcommand}`);

const PROGRAMS = words(`basename cat cd cmp comm cut date df diff dirname du echo false grep head id jq ls md5sum mkdir
  nl pwd readlink realpath seq sha256sum sleep stat tail tr true uname wc which whoami
  Get-ChildItem Get-Content Get-Date Get-Item Get-Location Select-String Test-Path`);

const SUBCOMMANDS = [
  under('git', 'add blame branch cat-file check-ignore checkout commit describe diff log ls-files ls-tree merge-base'),
  under('git', 'rev-list rev-parse shortlog show status switch tag --version'),
  under('git stash', 'list show'),
  under('git worktree', 'list'),
  under('gh', 'search status'),
  under('gh pr', 'checks comment create diff list status view'),
  under('gh issue', 'comment create list status view'),
  ['label', 'release', 'repo', 'run', 'workflow'].flatMap((subject) => under(`gh ${subject}`, 'list view')),
  under('docker', 'images inspect logs ps'),
  under('node', '-v --version'),
  ['python', 'python3'].flatMap((python) => under(python, '-V --version')),
  under('skillscope', 'conflicts history list listing match trust usage verify why'),
].flat();

/** `git diff*` also matches `git difftool`, which runs the program that it is given. */
const STARTS_ANOTHER = new Set(['git diff']);

/** These start no program, but `--output=FILE` makes them write any file. Claude Code lets it through a grant. */
const TAKES_OUTPUT = [...under('git', 'blame diff log rev-list shortlog show'), ...under('git stash', 'list show')];

/** The command that this text starts, if that can write any file. */
export const writingCommandIn = (start: string): string | undefined =>
  TAKES_OUTPUT.find((command) => start === command || start.startsWith(`${command} `));

/** Whether every command that starts with this text is known to start no other. The text may end inside a word. */
export const startsNarrowCommand = (start: string): boolean =>
  [...PROGRAMS, ...SUBCOMMANDS].some((command) => start.startsWith(`${command} `)) ||
  (SUBCOMMANDS.includes(start) && !STARTS_ANOTHER.has(start));
