import type { Command } from 'commander';
import { examples, type Run, wholeNumber, writer } from '../command-builders.ts';

export function addHistoryCommands(program: Command, run: Run): void {
  program
    .command('history')
    .description('the changes made from this project')
    .option('--all', 'from every project')
    .addHelpText('after', examples('history --all'))
    .action(run(() => import('../commands/history.ts'), 'history'));
  writer(program, 'undo', 'take back the last change made from this project, or one by id')
    .argument('[id]', 'from the history', wholeNumber(1e9))
    .addHelpText('after', examples('undo', 'undo 1 --dry-run'))
    .action(run(() => import('../commands/history.ts'), 'undo'));
  writer(program, 'redo', 'make the last undone change again, or one by id')
    .argument('[id]', 'from the history', wholeNumber(1e9))
    .addHelpText('after', examples('redo'))
    .action(run(() => import('../commands/history.ts'), 'redo'));
}
