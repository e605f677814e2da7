import { turnOnCommand } from '../../agents/claude-code/plugins/install-faults.ts';
import { MAX_FRONT_MATTER } from '../../agents/claude-code/version.ts';
import { describeFault, type FileFault, RELINK_STEP } from '../../base/entry.ts';
import { count } from '../../base/format.ts';
import { fetchCommand } from '../../base/submodules.ts';
import { LINK_TEXT_STEP, linkTextCause } from '../../model/problems.ts';
import type { PluginFault } from '../../model/reasons.ts';
import { LAYER_LABELS } from '../../model/states.ts';
import { type Explainers, type Explanation, placeOf, say } from './explanation.ts';

const MOVE_IT = 'Move it to <name>/SKILL.md directly inside the skills folder.';

const STEPS_FOR_FAULTS: Record<FileFault['code'], string> = {
  missing: 'Create the file again.',
  'dangling-link': RELINK_STEP,
  'link-cycle': 'Point the link at the real skill, or remove it.',
  'wrong-type': 'Put a Markdown file in its place.',
  unreadable: 'Give yourself permission to read it, and a name in plain letters.',
  'too-large': 'Move the bulk into supporting files.',
};

function stepForFileName(found: string): string {
  if (/\.(zip|skill|tgz|gz)$/i.test(found)) return 'Unpack it, so that this folder holds SKILL.md.';
  return /\.(md|mdx|markdown|txt)\b/i.test(found)
    ? 'Rename the file to SKILL.md.'
    : 'Write a SKILL.md beside it, with the description as front matter and the instructions below. Renaming this file does not help.';
}

const pluginUnavailable = (plugin: string, fault: PluginFault): Explanation => ({
  ...say('bad', `The plugin ${plugin} does not load: ${fault.cause}.`, fault.next),
  ...placeOf(fault),
});

/** The copy does not load. */
export const LOADING = {
  unreadable: (reason) =>
    say('bad', `It does not load: ${describeFault(reason.fault)}.`, STEPS_FOR_FAULTS[reason.fault.code]),
  'in-submodule': (reason) =>
    say(
      'bad',
      `It is a link into ${reason.submodule}, a git submodule that was not fetched.`,
      `Run ${fetchCommand(reason.checkout)}.`,
    ),
  'flat-file': () => say('bad', 'A loose file in a skills folder does not load.', MOVE_IT),
  'category-folder': () => say('bad', 'Claude Code does not look inside category folders.', MOVE_IT),
  'wrapped-skill': (reason) =>
    say(
      'bad',
      `Its SKILL.md is in ${reason.name}/${reason.path}, as when a whole repository is cloned, and only ${reason.name}/SKILL.md loads.`,
      `Move SKILL.md and all that lies beside it from ${reason.name}/${reason.path} up into ${reason.name}.`,
    ),
  'in-trash': () => say('quiet', 'It is in .trash, where nothing loads.', MOVE_IT),
  'other-agent': () => say('warn', 'Claude Code does not read .agents/skills.', 'Link its folder into .claude/skills.'),
  'wrong-file-name': (reason) =>
    say('bad', `The file is called ${reason.found}, and only SKILL.md loads.`, stepForFileName(reason.found)),
  'link-as-text': (reason) => say('bad', linkTextCause(reason.target), LINK_TEXT_STEP),
  'wrong-extension': () =>
    say('bad', 'A command loads only if its name ends in a lower-case .md.', 'End its name in .md.'),
  'beside-skill-file': () =>
    say(
      'warn',
      'A command folder that holds SKILL.md is one entry, and its other files do not load.',
      'To make it a command, move it out.',
    ),
  'refused-name': () =>
    say(
      'bad',
      'Its name holds an angle bracket, a hidden character or an odd blank, so it does not load.',
      'Rename it, in letters, digits and hyphens.',
    ),
  'reserved-name': () =>
    say(
      'bad',
      'The names synced and anthropic-skills are kept for skills from claude.ai, so it does not load.',
      'Change the folder or the name field.',
    ),
  'ambiguous-prefix': () =>
    say(
      'bad',
      'It clashes, and another skill or command has its prefixed name too, so it does not load.',
      'Rename one of them.',
    ),
  'guarded-name': (reason) =>
    say(
      'bad',
      `Claude Code keeps the name ${reason.name} from this directory's skills and commands, so it does not load.`,
      'Change the folder or the name field, or move it to your personal skills.',
    ),
  'colon-in-name': () =>
    say(
      'bad',
      'It may need its directory as a prefix, and does not load because its name already holds a colon.',
      'Rename the folder.',
    ),
  'front-matter-too-long': () =>
    say(
      'bad',
      `Its front matter has more than ${count(MAX_FRONT_MATTER)} characters, so it does not load.`,
      'Check that --- closes it, and move the bulk into the body.',
    ),
  'git-ignored': () =>
    say(
      'warn',
      'Nested skills under a folder that git ignores never join.',
      'Start Claude Code in that folder, or add it with --add-dir.',
    ),
  'signed-out': () =>
    say(
      'warn',
      'Skills synced from claude.ai load only while you are signed in to their account.',
      'Run /login in Claude Code.',
    ),
  'plugin-link': () =>
    say(
      'bad',
      'In a plugin, a linked command does not load, nor does a skill whose link leaves the plugin.',
      'Put the real file there.',
    ),
  'plugin-link-broken': (reason) =>
    say(
      'bad',
      `It is a link to ${reason.target}, which is not part of the installed plugin.`,
      "The plugin's author has to put the real files in place of the link. Until then, download the plugin's repository, and copy the folder that the link leads to there into your personal skills.",
    ),
  'switched-off': (reason) =>
    say(
      'quiet',
      `It is switched off by ${reason.by}.`,
      reason.file
        ? 'Remove it from that settings file.'
        : 'Remove that variable from your shell, or from env in .claude.json.',
    ),
  'same-file': (reason) => ({
    ...say(
      'quiet',
      `The same real file already loads as ${reason.as.name}, and a file loads once.`,
      `Invoke it as ${reason.as.name}, or replace the link with a copy.`,
    ),
    file: reason.as.file,
  }),
  'plugins-only': () => say('warn', 'Your organisation allows skills from plugins only.', 'Ask its administrator.'),
  'plugin-off': (reason) => {
    if (reason.ignoredSwitch) return pluginUnavailable(reason.plugin, reason.ignoredSwitch);
    if (reason.layer === 'managed')
      return say('quiet', `Your organisation has turned the plugin ${reason.plugin} off.`, 'Ask its administrator.');
    return say(
      'quiet',
      `The plugin ${reason.plugin} is off${reason.file ? '' : ', as no settings file turns it on'}.`,
      // Turning it on in a lower layer would change nothing.
      `Turn the plugin on${reason.layer === 'project' || reason.layer === 'local' ? ` for "${LAYER_LABELS.local}"` : ''}. For this project, run ${turnOnCommand(reason.plugin)}.`,
    );
  },
  'plugin-unavailable': (reason) => pluginUnavailable(reason.plugin, reason),
} satisfies Partial<Explainers>;
