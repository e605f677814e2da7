import { type Command, Option } from 'commander';
import { agentOption, examples, type Run } from '../command-builders.ts';

const IN_PLACE = 'an agent in place of Claude Code';

export function addLookingCommands(program: Command, run: Run): void {
  program
    .command('list')
    .description('every skill, loaded or not')
    .argument('[query...]', 'words to find in names, texts, paths and the names of packs')
    .addOption(agentOption(IN_PLACE))
    .addHelpText('after', examples('list', 'list deploy --json', 'list --agent codex'))
    .action(run(() => import('../commands/list.ts'), 'list'));
  program
    .command('listing')
    .description('the text that Claude gets, with markers')
    .option('--packs', 'begin with the characters that each pack takes')
    .addOption(agentOption(IN_PLACE))
    .addHelpText('after', examples('listing --model claude-sonnet-4-5', 'listing --packs', 'listing --agent copilot'))
    .action(run(() => import('../commands/listing.ts'), 'listing'));
  program
    .command('why')
    .description('which file runs for a name, and every reason')
    .argument('<name>', 'as you type it after the slash')
    .addOption(agentOption(IN_PLACE))
    .addHelpText('after', examples('why deploy', 'why toolkit:pdf', 'why deploy --agent copilot'))
    .action(run(() => import('../commands/why.ts'), 'whyCommand'));
  program
    .command('agents')
    .description('what each of your agents gets of each skill, differences first')
    .argument('[query...]', 'words to find in names, texts and paths')
    .addOption(agentOption('add a column; repeat for more, or give all'))
    .addHelpText('after', examples('agents', 'agents deploy --agent all', 'agents --json'))
    .action(run(() => import('../commands/agents.ts'), 'agents'));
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
    .addOption(new Option('--packs', 'one row for each pack').conflicts('plugins'))
    .addHelpText('after', examples('usage', 'usage --plugins', 'usage --packs'))
    .action(run(() => import('../commands/usage.ts'), 'usage'));
  program
    .command('packs')
    .description('where the skills came from, and what each pack costs')
    .argument('[name]', 'one pack, with its skills')
    .addHelpText('after', examples('packs', 'packs toolkit'))
    .action(run(() => import('../commands/packs.ts'), 'packsCommand'));
}
