// A realistic setup that shows every status. Paths are relative to the demo's home.

const PERSONAL = '.claude/skills';
const PROJECT = 'work/shop/.claude/skills';
const TOOLKIT = '.claude/plugins/cache/shop-tools/toolkit/1.2.0';
const MARKETING = '.claude/plugins/cache/shop-tools/marketing/1.2.0';

export function skill(description: string, steps: string[], fields = ''): string {
  const body = steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
  return `---\ndescription: ${description}\n${fields && `${fields}\n`}---\n\n## Steps\n\n${body}\n`;
}

const SPREADSHEET = [
  'Open, edit and create workbooks, with formulas and charts.',
  'Reads .xlsx, .xlsm, .ods, .csv and .tsv files, guesses the delimiter and the decimal mark, and reports the rows that it could not read instead of skipping them.',
  'Cleans exports from the shop, the bank and the warehouse by trimming headers, splitting merged cells, turning text dates into real ones and removing rows that repeat the header.',
  'Builds summaries by month, product, country and channel, with totals that are formulas rather than pasted numbers, so that they follow the data when it changes.',
  'Draws line, column, scatter and waterfall charts in the house colours, each with a title, labelled axes and a note on where the figures came from.',
  'Joins two sheets on a key, lists the rows that have no partner on either side, and warns when the key is not unique or differs only in case or padding.',
  'Checks an existing model for hard-coded constants inside formulas, ranges that stop short of the last row, circular references and totals that do not add up.',
  'Converts currencies with the rate of the invoice date, keeps the original amount beside the converted one, and rounds only in the final column.',
  'Protects the cells that hold formulas, leaves the input cells open and shaded, and adds validation lists where a column has a fixed set of values.',
  'Prepares sheets for print with repeated headers, sensible page breaks and a footer that carries the file name and the date.',
  'Keeps number formats, column widths, named ranges and conditional formatting when a sheet is copied, and recalculates before saving.',
].join(' ');

const COMMIT = skill('Write a commit message for the staged change.', ['Say why, in the imperative.']);

const SERVICES =
  'checkout payments search catalogue shipping returns accounts reviews pricing stock email images'.split(' ');
const RUNBOOK = SERVICES.flatMap((service) =>
  ['is slow', 'returns errors', 'will not start', 'loses data'].map(
    (symptom) =>
      `## When ${service} ${symptom}\n\nOpen the ${service} dashboard and note when the trouble began. Compare that with the last deploy, the last change of configuration and the last migration. If one of them matches, roll it back first and investigate afterwards.\n\n- Tell the incident channel what you see and what you are about to do.\n- Save the logs of ${service} before restarting anything.\n- Write the timeline down as you go; nobody remembers it the next day.\n`,
  ),
).join('\n');

export const SKILL_FILES: Record<string, string> = {
  'managed/.claude/skills/security-policy/SKILL.md': skill(
    'Rules for handling customer data. Use when a change reads, stores or logs anything about a customer.',
    ['Never log an address or a card number.', 'Encrypt exports, and delete them within a week.'],
  ),

  [`${PERSONAL}/brainstorm/SKILL.md`]: skill(
    'Use before any creative work, to explore intent and constraints.',
    ['Ask one question at a time.', 'Offer two or three approaches, with what each costs.', 'Write down the choice.'],
    'when_to_use: When someone asks for a new feature.\nname: brainstorm',
  ),
  [`${PERSONAL}/brainstorm/references/questions.md`]:
    '# Questions\n\n- Who is this for?\n- What happens if we do nothing?\n',
  [`${PERSONAL}/debug-tests/SKILL.md`]: skill(
    'Find why a test fails, by narrowing down before changing anything.',
    ['Run the one test alone.', 'Bisect the input, then the history.'],
    'name: debug-tests',
  ),
  [`${PERSONAL}/debug-tests/scripts/bisect.sh`]: '#!/bin/sh\ngit bisect run npm test\n',
  [`${PERSONAL}/deploy/SKILL.md`]: skill(
    'Ship the current branch to production.',
    ['Check that CI is green.', 'Tag the commit and push the tag.'],
    'disable-model-invocation: true',
  ),
  [`${PERSONAL}/diagram/SKILL.md`]: skill(
    'Draw an architecture or sequence diagram in Mermaid from the code, with one box for each service and labelled arrows. Use when someone asks how the parts fit together.',
    ['List the parts.', 'Draw only the calls that matter.'],
    'name: diagram',
  ),
  [`${PERSONAL}/explain-code/SKILL.md`]: skill(
    'Explain a piece of code to a newcomer.',
    ['Say what it is for.', 'Follow one input through it.'],
    'name: explain',
  ),
  [`${PERSONAL}/explain-error/SKILL.md`]: skill(
    'Explain a piece of failing code to anyone.',
    ['Find the first frame in our own code.'],
    'name: explain',
  ),
  [`${PERSONAL}/fix-issue/SKILL.md`]: skill(
    'Fix issue #123 style references and open a pull request.',
    ['Read the issue: !`gh issue view $ARGUMENTS`', 'Write a failing test, then the fix.'],
    'allowed-tools: Bash(gh issue view *)',
  ),
  [`${PERSONAL}/release-notes/SKILL.md`]: skill('Draft release notes from the commits between two tags.', [
    'List the commits between the last two tags.',
    'Group them by author.',
  ]),
  [`${PERSONAL}/security-policy/SKILL.md`]: skill('My own notes on handling customer data.', [
    'Ask before exporting anything.',
  ]),
  [`${PERSONAL}/seo-audit/SKILL.md`]: skill('Audit a page for search ranking.', [
    'Check the title, the headings and the links.',
  ]),
  [`${PERSONAL}/spreadsheet/SKILL.md`]: skill(
    SPREADSHEET,
    ['Look at the first rows before reading the rest.'],
    'when_to_use: Use when someone says "pivot", "xlsx" or "tidy this sheet".\nname: spreadsheet',
  ),
  [`${PERSONAL}/standup/SKILL.md`]: skill("Summarise yesterday's commits in three lines.", [
    'Read the log since yesterday morning.',
  ]),
  [`${PERSONAL}/tdd-guard/SKILL.md`]:
    '---\ndescription: "Strict" test-first work\ndisable-model-invocation: true\n---\n\n# TDD guard\n\nWrite no code without a failing test.\n',
  [`${PERSONAL}/translate/SKILL.md`]: skill(
    'Translate interface text into German, French and Japanese (日本語), keeping placeholders, plural forms and length limits intact. Use when a string is added to a locale file.',
    ['Keep each {placeholder} as it is.'],
    'name: translate',
  ),
  [`${PERSONAL}/writing/proofread/SKILL.md`]: skill('Proofread prose without changing its voice.', [
    'Fix spelling and grammar only.',
  ]),
  [`${PERSONAL}/meeting-notes.md`]: skill('Turn a transcript into decisions and actions.', [
    'List who does what by when.',
  ]),
  '.claude/commands/commit.md': COMMIT,
  '.claude/commands/git/tidy.md': 'Delete the local branches that are already merged.\n',

  [`${PROJECT}/api-client/SKILL.md`]: skill('Regenerate the typed API client after a schema change.', [
    'Run `npm run generate`.',
    'Fix the callers that no longer compile.',
  ]),
  [`${PROJECT}/code-review/SKILL.md`]: skill("Review a diff against the shop's checklist.", [
    'Check money, time zones and permissions first.',
  ]),
  [`${PROJECT}/deploy/SKILL.md`]: skill(
    'Deploy the shop to staging, then run the smoke tests.',
    ['Build the image.', 'Deploy it to **staging**.', 'Run `npm run smoke`.'],
    'when_to_use: Use when someone says "ship it" or asks for a staging build.',
  ),
  [`${PROJECT}/incident/SKILL.md`]: `---\ndescription: The runbook for outages, service by service, with what to check first, what to roll back and whom to tell. Use when an alert fires or a customer reports that the shop is down.\n---\n\n# Incident runbook\n\n${RUNBOOK}`,
  [`${PROJECT}/legacy-billing/SKILL.md`]: skill('How the old billing system is wired.', [
    'Start at `billing/cron.php`.',
  ]),
  [`${PROJECT}/load-test/SKILL.md`]: skill(
    'Run a load test against staging and compare the latency with the last run, endpoint by endpoint. Use before a sale, or after a change to caching or to the database pool.',
    ['Warm the cache first.'],
  ),
  [`${PROJECT}/migrate-db/SKILL.md`]: skill(
    'Plan and review a schema migration so that it can run while the shop is open, and be rolled back. Use when a table, a column or an index changes.',
    ['Add first, backfill, and remove last.'],
  ),
  [`${PROJECT}/release-notes/SKILL.md`]: skill("Write the changelog in the shop's house style.", [
    'List the commits between the last two tags.',
    'Group them by user-visible change.',
  ]),
  [`${PROJECT}/reset-database/SKILL.md`]: skill('Drop and reseed the local database.', ['Run `npm run db:reset`.']),
  [`${PROJECT}/seed-data/skill.md`]: skill('Make believable orders for local testing.', [
    'Use made-up addresses only.',
  ]),
  [`${PROJECT}/style-guide/SKILL.md`]: skill(
    'Conventions for React components.',
    ['One component a file.'],
    'paths: "src/**/*.{ts,tsx}"',
  ),
  [`${PROJECT}/verify-build/SKILL.md`]: skill(
    'Build the shop and run its checks.',
    ['See what changed: !`git status --short`', 'Find the checks in @package.json.', 'Run `npm test`.'],
    'allowed-tools: Bash(git status *), Bash(npx *)',
  ),
  'work/shop/.claude/commands/commit.md': COMMIT,
  'work/shop/.claude/commands/deploy.md': skill('The old deploy script.', ['Run `./deploy.sh`.']),
  'work/shop/apps/admin/.claude/skills/admin-tables/SKILL.md': skill(
    'How tables in the admin app page, sort and filter.',
    ['Keep the filters in the URL.'],
  ),
  'work/cli/.claude/skills/verify-build/SKILL.md': skill('Build the CLI and run it against the fixtures.', [
    'Run `cargo test`.',
  ]),
  'work/blog/.claude/skills/new-post/SKILL.md': skill('Start a blog post from the template.', ['Ask for the title.']),

  [`${TOOLKIT}/skills/pdf/SKILL.md`]: skill('Extract text and tables from PDF files.', [
    'Try the text layer before OCR.',
  ]),
  [`${TOOLKIT}/skills/review/SKILL.md`]: skill(
    'Review a diff for <script> injection and leaked keys.',
    ['Follow each input to where it is printed.'],
    'name: second-look',
  ),
  [`${TOOLKIT}/skills/images/SKILL.md`]: skill(
    'Resize, crop and compress product photos for the web, in the sizes that the storefront asks for. Use when new photos arrive or a page is slow to load.',
    ['Keep the originals.'],
  ),
  [`${TOOLKIT}/commands/doctor.md`]: skill("Check that the toolkit's programs are installed.", ['Print each version.']),
  [`${MARKETING}/skills/newsletter/SKILL.md`]: skill('Write the weekly newsletter.', ['Lead with one product.']),
  [`${MARKETING}/skills/ad-copy/SKILL.md`]: skill('Write three versions of an advertisement.', [
    'Stay under the length limit.',
  ]),
};

/** Maps each symlink to its target. */
export const LINKS: Record<string, string> = { [`${PERSONAL}/old-helper`]: 'dotfiles/skills/old-helper' };
