import { EDITABLE_FIELDS } from '@skillscope/core';
import { type Command, Option } from 'commander';
import { agentOption, examples, fileWriter, oneOf, type Run, scopeOption, writer } from '../command-builders.ts';

const SKILL_PATH = "a skill's folder or file";

export function addFileCommands(program: Command, run: Run): void {
  fileWriter(program, 'new', 'create a skill')
    .argument('<name>', 'its name, which is also that of its folder')
    .requiredOption('--description <text>', 'what it does, which is how Claude knows when to use it')
    .option('--when-to-use <text>', 'the requests that it is for')
    .addOption(scopeOption('where it goes (default: project; personal outside a project)'))
    .addHelpText('after', examples('new changelog --description "Writes the changelog for a release."'))
    .action(run(() => import('../commands/skill-files.ts'), 'create'));
  fileWriter(program, 'rename', 'give one copy another name')
    .argument('<file>', SKILL_PATH)
    .argument('<name>', 'its new name')
    .addHelpText('after', examples('rename .claude/skills/deploy deploy-web'))
    .action(run(() => import('../commands/skill-files.ts'), 'rename'));
  fileWriter(program, 'move', "move one copy to your personal skills, or to the project's")
    .argument('<file>', SKILL_PATH)
    .addOption(scopeOption('where it goes').makeOptionMandatory())
    .addHelpText('after', examples('move .claude/skills/incident --to personal'))
    .action(run(() => import('../commands/skill-files.ts'), 'move'));
  fileWriter(program, 'copy', "the same, but keep the original, which may be a plugin's")
    .argument('<file>', SKILL_PATH)
    .addOption(scopeOption('where the copy goes').makeOptionMandatory())
    .addHelpText('after', examples('copy ~/.claude/skills/diagram --to project'))
    .action(run(() => import('../commands/skill-files.ts'), 'copy'));
  fileWriter(program, 'share', 'link a skill to where other agents load it')
    .argument('<skill>', 'its name, or its folder')
    .addOption(agentOption('who is to get it; repeat for more, or give all').makeOptionMandatory())
    .addHelpText('after', examples('share diagram --agent codex --agent gemini --dry-run'))
    .action(run(() => import('../commands/share.ts'), 'share'));
  fileWriter(program, 'keep-one', 'keep this copy, archive the others and link their places to it')
    .argument('<folder>', 'the folder of the copy to keep')
    .addHelpText('after', examples('keep-one .claude/skills/deploy --dry-run'))
    .action(run(() => import('../commands/share.ts'), 'keepOne'));
  fileWriter(program, 'archive', 'move copies to the archive, whole')
    .argument('<file...>', "skills' folders or files")
    .addHelpText('after', examples('archive .claude/skills/load-test .claude/commands/deploy.md'))
    .action(run(() => import('../commands/archive.ts'), 'archive'));
  fileWriter(program, 'restore', 'bring a skill back from the archive, or list the archive')
    .argument('[id]', "from that list, or the skill's name")
    .addOption(scopeOption('where it goes (default: where it was)'))
    .addHelpText('after', examples('restore', 'restore 1'))
    .action(run(() => import('../commands/archive.ts'), 'restore'));
  fileWriter(program, 'clear-duplicates', 'archive the identical copies that nothing needs')
    .addHelpText('after', examples('clear-duplicates --dry-run'))
    .action(run(() => import('../commands/archive.ts'), 'clearDuplicates'));
}

export function addMendingCommands(program: Command, run: Run): void {
  fileWriter(program, 'fix', 'apply the fix for one finding')
    .argument('<file>', SKILL_PATH)
    .argument('<rule>', "the finding's rule")
    .argument('[subject]', 'which of its findings, as in the command that why offers')
    .addHelpText('after', examples('fix .claude/skills/seed-data not-loaded wrong-file-name'))
    .action(run(() => import('../commands/skill-files.ts'), 'fix'));
  fileWriter(program, 'field', 'set or remove a field of the front matter')
    .addArgument(oneOf('<field>', 'the field', EDITABLE_FIELDS))
    .argument('<file...>', "skills' folders or files")
    .option('--value <value>', 'its new text, or true or false')
    .addOption(new Option('--remove', 'remove the field').conflicts('value'))
    .addHelpText('after', examples('field disable-model-invocation .claude/skills/deploy --value true'))
    .action(run(() => import('../commands/skill-files.ts'), 'setField'));
  fileWriter(program, 'bring-in', 'put a skill where Claude Code reads it')
    .argument('<file>', 'its file, as why found it')
    .argument('<name>', 'its name')
    .addHelpText('after', examples('bring-in .claude/skill/notes/SKILL.md notes'))
    .action(run(() => import('../commands/skill-files.ts'), 'bringIn'));
  fileWriter(program, 'make-skill', 'turn a command into a skill')
    .argument('<file>', "the command's file")
    .addHelpText('after', examples('make-skill .claude/commands/commit.md'))
    .action(run(() => import('../commands/skill-files.ts'), 'makeSkill'));
  writer(program, 'accept', 'leave a conflict as it is, and stop counting it')
    .argument('<name>', 'the name that several copies hold')
    .option('--remove', 'count it again')
    .addHelpText('after', examples('accept code-review'))
    .action(run(() => import('../commands/conflicts.ts'), 'accept'));
}

export function addSetupCommands(program: Command, run: Run): void {
  fileWriter(program, 'install-skill', 'install a skill that teaches Claude to use these commands')
    .addOption(scopeOption('where it goes (default: personal)'))
    .option('--replace', 'archive another copy that is in its place')
    .addHelpText('after', examples('install-skill', 'install-skill --to project --dry-run'))
    .action(run(() => import('../commands/skill-files.ts'), 'installSkill'));
}
