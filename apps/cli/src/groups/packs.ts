import { type Command, Option } from 'commander';
import { agentOption, collect, examples, fileWriter, type Run } from '../command-builders.ts';

const packWriter = (parent: Command, name: string, description: string): Command =>
  fileWriter(parent, name, description).option('-y, --yes', 'do not ask; needed outside a terminal');

export function addPackCommands(program: Command, run: Run): void {
  packWriter(program, 'add', 'show what a pack would do, then install it')
    .argument(
      '<source>',
      'a folder, a .skill or .zip file, owner/repo or a git URL with an optional #ref, or PLUGIN@MARKETPLACE',
    )
    .option('--skill <name>', 'only this skill; repeat for more', collect)
    .addOption(
      new Option('--scope <scope>', 'where it goes (default: project; user outside one)').choices(['user', 'project']),
    )
    .addOption(agentOption('another agent that must load them; repeat for more, or give all'))
    .option('--name-only', "keep the new skills' descriptions out of the listing")
    .option('--rename <old=new>', 'install a skill under another name; repeat for more', collect)
    .option('--replace <name>', 'archive the skill that has this name; repeat for more', collect)
    .addHelpText(
      'after',
      examples('add ../team-skills --dry-run', 'add ../team-skills --skill notes --scope user --yes'),
    )
    .action(run(() => import('../commands/add.ts'), 'add'));
  packWriter(program, 'update', 'show what is new in your packs, then merge it with your edits')
    .argument('[pack]', 'its name or its source (default: every pack)')
    .option('--keep-mine <name>', 'where a merge is not possible, skip this version; repeat for more', collect)
    .option('--take-theirs <name>', 'where a merge is not possible, archive yours; repeat for more', collect)
    .addHelpText('after', examples('update team-skills --dry-run', 'update team-skills --yes'))
    .action(run(() => import('../commands/update.ts'), 'update'));
  packWriter(program, 'remove', "archive a pack's skills, or have Claude Code remove a plugin")
    .argument('<pack>', 'its name or its source')
    .addHelpText('after', examples('remove team-skills --dry-run'))
    .action(run(() => import('../commands/remove.ts'), 'remove'));
  packWriter(program, 'sync', 'install the locked skills and enabled plugins that the disk lacks')
    .addHelpText('after', examples('sync --dry-run'))
    .action(run(() => import('../commands/sync.ts'), 'sync'));
}
