import { type Command, Option } from 'commander';
import { agentOption, examples, type Run, wholeNumber } from '../command-builders.ts';
import { DEFAULT_MAX_FOLDERS } from '../context.ts';

export function addCheckingCommands(program: Command, run: Run): void {
  program
    .command('check')
    .description('what is broken or risky; exits 1 on an error, and 3 if something was not read')
    .argument('[dir]', 'a skill, a folder of skills, a plugin or a project, in place of your whole setup')
    .option('--all', 'list advice and portability too, and every file of a merged finding')
    .addOption(agentOption('check for this agent, installed or not; repeat for more, or give all'))
    .option('--strict', 'exit 1 on a warning too')
    .option('--isolated', 'leave your own setup out, which gives the answer that CI gets')
    .option('--no-config', "ignore the repository's .skillscope.json")
    .option('--fix', 'make the fixes that have one reading, as one change')
    .addOption(new Option('--dry-run', 'show what --fix would change, without making it').implies({ fix: true }))
    .option('--github', 'print GitHub annotations')
    .addOption(new Option('--sarif', 'print SARIF 2.1.0').conflicts(['github', 'fix', 'dryRun']))
    .option(
      '--max-folders <number>',
      `how far to search for nested skills (default: ${DEFAULT_MAX_FOLDERS})`,
      wholeNumber(10_000_000),
    )
    .option('--allow-incomplete', 'exit 0 even if something was not read')
    .addHelpText(
      'after',
      examples(
        'check',
        'check .claude/skills --all',
        'check --strict --isolated',
        'check --fix --dry-run',
        'check .claude/skills --agent all',
      ),
    )
    .action(run(() => import('../commands/check.ts'), 'check'));
  program
    .command('trust')
    .description('everything that can run or is pre-approved, with its file and line')
    .argument('[dir]', 'a project, a pack, a plugin or a marketplace, in place of your whole setup')
    .addHelpText('after', examples('trust', 'trust .claude --json'))
    .action(run(() => import('../commands/trust.ts'), 'trust'));
}
