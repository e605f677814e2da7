import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { actionMaker, collect, examples, wholeNumber } from './command-builders.ts';
import { DEFAULT_PORT, serve } from './commands/serve.ts';
import { openContext } from './context.ts';
import { addCheckingCommands } from './groups/checking.ts';
import { addFileCommands, addMendingCommands, addSetupCommands } from './groups/files.ts';
import { addHistoryCommands } from './groups/history.ts';
import { addLookingCommands } from './groups/looking.ts';
import { addPackCommands } from './groups/packs.ts';
import { addSettingsCommands, addSwitchingCommands } from './groups/switching.ts';

/**
 * `distDir` holds the bundle and the built page. To add a command, declare it in `groups`, under its task.
 */
export function buildProgram(distDir: string): Command {
  const program = new Command('skillscope')
    .description(
      'Shows which Claude Code skill runs, what text Claude gets, and why. With no command, serves the dashboard.',
    )
    .version(manifest.version)
    .exitOverride()
    // Usage errors are reported with all other failures.
    .configureOutput({ outputError: () => undefined })
    .configureHelp({ showGlobalOptions: true, subcommandTerm: withoutOptions })
    .addHelpText('after', examples('why deploy', 'check', 'set off deploy --dry-run', 'set --help'));
  addGlobalFlags(program);

  const run = actionMaker(distDir);
  addLookingCommands(program.commandsGroup('See what Claude gets:'), run);
  addCheckingCommands(program.commandsGroup('Find faults and risks:'), run);
  addSwitchingCommands(program.commandsGroup('Switch skills on and off:'), run);
  addSettingsCommands(program.commandsGroup('Look after your settings:'), run);
  addFileCommands(program.commandsGroup('Create, move and archive skills:'), run);
  addPackCommands(program.commandsGroup('Install and remove packs:'), run);
  addMendingCommands(program.commandsGroup('Take up what why and conflicts offer:'), run);
  addHistoryCommands(program.commandsGroup('Take changes back:'), run);
  addSetupCommands(program.commandsGroup('Let Claude ask:'), run);

  // Commands inherit this setting when they are declared, so it comes after them.
  return program.allowExcessArguments().action(async () => {
    if (program.args.length > 0) program.error(`unknown command '${program.args[0]}'`);
    await serve(await openContext(program.opts(), distDir), distDir);
  });
}

/** Nearly every command has options, and saying so would take room from the descriptions. */
const withoutOptions = (command: Command): string =>
  `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim();

function addGlobalFlags(program: Command): void {
  program
    .option('--json', 'print JSON')
    .option('--demo', 'use a throwaway example setup instead of your own')
    .option('--read-only', 'refuse every write')
    .optionsGroup('How Claude Code starts:')
    .option('--project <dir>', 'where Claude Code starts (default: where you are)')
    .option('--add-dir <dir>', 'a directory added to Claude Code; repeat for more', collect)
    .option('--model <id>', 'the model, which decides the budget')
    .option('--touch <file>', 'a file that Claude has read; repeat for more', collect)
    .option('--managed-dir <dir>', "in place of the system's managed directory")
    .optionsGroup('The dashboard:')
    .option('--port <number>', `the dashboard's port; 0 picks one (default: ${DEFAULT_PORT})`, wholeNumber(65_535))
    .option('--no-open', 'do not open the browser')
    .option('--new-token', "replace the dashboard's token, which locks out old links");
}
