import type { Command } from 'commander';
import { examples, type Run } from '../command-builders.ts';

export function addLookingCommands(program: Command, run: Run): void {
  program
    .command('list')
    .description('every skill, loaded or not')
    .argument('[query...]', 'words to find in names, texts and paths')
    .addHelpText('after', examples('list', 'list deploy --json'))
    .action(run(() => import('../commands/list.ts'), 'list'));
  program
    .command('listing')
    .description('the text that Claude gets, with markers')
    .addHelpText('after', examples('listing --model claude-sonnet-4-5'))
    .action(run(() => import('../commands/listing.ts'), 'listing'));
  program
    .command('why')
    .description('which file runs for a name, and every reason')
    .argument('<name>', 'as you type it after the slash')
    .addHelpText('after', examples('why deploy', 'why toolkit:pdf'))
    .action(run(() => import('../commands/why.ts'), 'whyCommand'));
  program
    .command('match')
    .description('an estimate of which skills fit a request, by the text that Claude gets')
    .argument('<prompt...>', 'what you would ask Claude')
    .addHelpText('after', examples('match "ship this to staging"'))
    .action(run(() => import('../commands/match.ts'), 'match'));
  program
    .command('verify')
    .description('the prediction against the last listing that Claude Code really sent')
    .addHelpText('after', examples('verify'))
    .action(run(() => import('../commands/verify.ts'), 'verifyCommand'));
  program
    .command('conflicts')
    .description('the names that several copies hold')
    .argument('[name]', 'one of them, with the commands that settle it')
    .addHelpText('after', examples('conflicts', 'conflicts deploy'))
    .action(run(() => import('../commands/conflicts.ts'), 'conflicts'));
  program
    .command('overlaps')
    .description('an estimate of which skills compete for the same requests')
    .addHelpText('after', examples('overlaps'))
    .action(run(() => import('../commands/match.ts'), 'overlaps'));
  program
    .command('usage')
    .description('what each skill adds to every turn, against its use')
    .option('--plugins', 'one row for each plugin')
    .addHelpText('after', examples('usage', 'usage --plugins'))
    .action(run(() => import('../commands/usage.ts'), 'usage'));
}
