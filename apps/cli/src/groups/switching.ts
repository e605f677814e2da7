import { AGENT_IDS, STATES } from '@skillscope/core';
import { type Command, Option } from 'commander';
import { examples, fileWriter, oneOf, type Run, scopeOption, settingsWriter, writer } from '../command-builders.ts';

export function addSwitchingCommands(program: Command, run: Run): void {
  settingsWriter(program, 'set', 'set the state of skills')
    .addArgument(oneOf('<state>', 'inherit removes the override', [...STATES, 'inherit']))
    .argument('[name...]', 'the skills')
    .option('--pack <pack>', 'all the skills of a pack, instead of names')
    .addOption(
      new Option('--agent <id>', 'on or off in its own settings; the default layer is then user').choices(AGENT_IDS),
    )
    .hook('preAction', (set) => {
      const [hasNames, hasPack] = [set.args.length > 1, set.opts().pack !== undefined];
      if (hasNames === hasPack)
        set.error(hasPack ? 'error: give names or --pack, not both' : "error: missing required argument 'name'");
    })
    .addHelpText(
      'after',
      examples(
        'set off deploy --dry-run',
        'set name-only diagram translate --layer user',
        'set name-only --pack dev-skills',
      ),
    )
    .action(run(() => import('../commands/set.ts'), 'setState'));
  settingsWriter(program, 'plugin', 'switch a whole plugin')
    .addArgument(oneOf('<state>', 'inherit removes the setting', ['on', 'off', 'inherit']))
    .argument('<plugin>', 'as in enabledPlugins, such as toolkit@shop')
    .addHelpText('after', examples('plugin off toolkit@shop-tools'))
    .action(run(() => import('../commands/set.ts'), 'setPlugin'));
  settingsWriter(program, 'keep-only', "copy out some of a plugin's skills, and turn it off")
    .argument('<plugin>', 'as in enabledPlugins, such as toolkit@shop')
    .argument('<name...>', 'the skills to keep, with or without the prefix')
    .addOption(scopeOption('where the copies go (default: project; personal with the user layer)'))
    .addHelpText('after', examples('keep-only toolkit@shop-tools pdf images --dry-run'))
    .action(run(() => import('../commands/keep-only.ts'), 'keepOnly'));
  settingsWriter(program, 'fit', 'plan the least harmful changes after which no description is dropped')
    .option('--apply', 'make them, as one change')
    .option('--packs', 'list the changes by pack')
    .addHelpText('after', examples('fit', 'fit --packs', 'fit --apply'))
    .action(run(() => import('../commands/fit.ts'), 'fit'));
  writer(program, 'pin', 'make fit leave a skill alone')
    .argument('<name>', 'the skill')
    .option('--remove', 'unpin it')
    .addHelpText('after', examples('pin translate', 'pin translate --remove'))
    .action(run(() => import('../commands/settings.ts'), 'pin'));
  addProfileCommands(
    program.command('profile').description('named sets of states: list, save, apply, export, import, remove'),
    run,
  );
}

function addProfileCommands(profile: Command, run: Run): void {
  profile
    .helpCommand(false)
    .addHelpText(
      'after',
      examples(
        'profile save web',
        'profile list',
        'profile export web > web.json',
        'profile remove web',
        'profile import web.json',
        'profile apply web --dry-run',
      ),
    );
  profile
    .command('list', { isDefault: true })
    .description('the saved profiles')
    .action(run(() => import('../commands/profile.ts'), 'listProfiles'));
  writer(profile, 'save', 'save the states of skills and plugins as they are here')
    .argument('<name>')
    .action(run(() => import('../commands/profile.ts'), 'saveProfile'));
  settingsWriter(profile, 'apply', 'set its states, as one change')
    .argument('<name>')
    .action(run(() => import('../commands/profile.ts'), 'applyProfile'));
  profile
    .command('export')
    .description('print it as JSON')
    .argument('<name>')
    .action(run(() => import('../commands/profile.ts'), 'exportProfile'));
  writer(profile, 'import', 'save an exported profile')
    .argument('<file>', 'its file, or - for standard input')
    .action(run(() => import('../commands/profile.ts'), 'importProfile'));
  writer(profile, 'remove', 'remove it')
    .argument('<name>')
    .action(run(() => import('../commands/profile.ts'), 'removeProfile'));
}

export function addSettingsCommands(program: Command, run: Run): void {
  program
    .command('overrides')
    .description('every entry of skillOverrides, and whether it does anything')
    .addHelpText('after', examples('overrides'))
    .action(run(() => import('../commands/settings.ts'), 'overrides'));
  fileWriter(program, 'clear-overrides', 'remove the overrides that do nothing')
    .addHelpText('after', examples('clear-overrides --dry-run'))
    .action(run(() => import('../commands/settings.ts'), 'clearOverrides'));
  fileWriter(program, 'repair', 'mend a settings file that Claude Code ignores')
    .argument('<file>', 'the settings file')
    .addHelpText('after', examples('repair ../blog/.claude/settings.json --project ../blog'))
    .action(run(() => import('../commands/settings.ts'), 'repair'));
  settingsWriter(program, 'reminder', 'a hook that reminds Claude of its skills at each prompt')
    .addArgument(oneOf('<state>', 'add the hook, or remove it', ['on', 'off']))
    .addHelpText('after', examples('reminder on --dry-run'))
    .action(run(() => import('../commands/settings.ts'), 'reminder'));
}
