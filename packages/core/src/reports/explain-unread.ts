import { installCommand } from '../agents/claude-code/plugins/install-faults.ts';
import { addCommand } from '../agents/claude-code/plugins/not-added.ts';
import { splitKey } from '../agents/claude-code/plugins/plugin.ts';
import type { Snapshot } from '../agents/claude-code/snapshot/snapshot.ts';
import type { UnreadSkill } from '../agents/claude-code/unread/unread-skill.ts';
import { shortPath, withFolder } from '../base/format.ts';
import type { Intent } from '../model/intent.ts';
import { explain } from './explain.ts';
import { missingCause, SYNC_STEP } from './packs/wording.ts';

export interface UnreadExplanation {
  cause: string;
  next: string;
  fix: { label: string; intent: Intent } | null;
}

/** Files that are in the wrong place are moved. Those that serve someone where they are, are copied. */
export const isMovedByFix = ({ cause, prefix }: UnreadSkill): boolean =>
  prefix === undefined && (cause.code === 'misspelt-folder' || cause.code === 'too-deep');

export const installStep = (plugin: string): string => `Run /plugin install ${plugin} in Claude Code.`;

export const addAndInstallStep = (plugin: string, directory: string): string =>
  `Run ${addCommand(splitKey(plugin).marketplace, directory)}, then ${installCommand(plugin)}.`;

/** Says why Claude Code does not read the file, and what makes it run. */
export function explainUnread(found: UnreadSkill, { machine, project, plugins }: Snapshot): UnreadExplanation {
  const { name, kind, file, scope, cause } = found;
  const short = (path: string): string => shortPath(path, { home: machine.home, project });
  const folder = `${scope === 'personal' ? short(machine.configDir) : '.claude'}/${kind === 'command' ? 'commands' : 'skills'}`;
  const verb = isMovedByFix(found) ? 'Move' : 'Copy';
  const place = kind === 'command' ? `${folder}/${name.replaceAll(':', '/')}.md` : `${folder}/${name}`;
  const bringIt = `${verb.toLowerCase()} it to ${place}`;
  const bring: UnreadExplanation['fix'] = {
    label: `${verb} to your ${scope} ${kind}s`,
    intent: { type: 'bring-in', file, name },
  };
  const later = found.fault ? ` That alone will not be enough. ${explain(found.fault).cause}` : '';
  const say = (
    text: string,
    next = `${verb} it to ${place}.`,
    fix: UnreadExplanation['fix'] = bring,
  ): UnreadExplanation => ({ cause: text, next: next + later, fix });
  const orCopy = `To use it now, as /${name}, ${bringIt}.`;
  // A plugin that the setup knows has a step of its own, with the right scope.
  const stepFor = (key: string): string | undefined => plugins.find((plugin) => plugin.key === key)?.fault?.next;

  switch (cause.code) {
    case 'zipped':
      return say(
        'It is inside a zip archive, and Claude Code does not open .skill or .zip files.',
        `Unpack it into ${cause.holdsFolder ? folder : place}, so that ${place}/SKILL.md exists.`,
        null,
      );
    case 'only-in-lock-file':
      return say(
        `This lock file names ${name}, from ${short(cause.source)}. ${missingCause(cause.isUnlinked)}`,
        SYNC_STEP,
        null,
      );
    case 'inside-skill':
      return say(`It is inside the skill ${cause.outer}, and Claude Code does not look for skills inside a skill.`);
    case 'too-deep':
      return say('It is several folders down, and Claude Code reads only the folders directly inside skills.');
    case 'subagent':
      return say(
        'It is a subagent, not a skill, so it has no slash command.',
        `Ask Claude to use the ${name} subagent. To type it, ${bringIt}.`,
        null,
      );
    case 'not-markdown': {
      const rule =
        kind === 'skill'
          ? 'A skill loads only from a file called SKILL.md in a folder of its own.'
          : 'A command loads only from a Markdown file whose name ends in .md.';
      const target = kind === 'skill' ? `${place}/SKILL.md` : place;
      const [ending] = /\.md\.\w+$/i.exec(file) ?? [];
      if (ending && !found.prefix)
        return say(
          `Its name ends in ${ending}, of which a file manager may show only .md. ${rule}`,
          `Save it as plain text in ${target}.`,
          null,
        );
      return say(
        rule,
        `Write its prompt into ${target}, with $ARGUMENTS where the arguments go, and type /${name}.${found.prefix ? " The plugin's author can ship such a file in commands/." : ''}`,
        null,
      );
    }
    case 'misspelt-folder':
      return say(`It is in ${short(cause.folder)}, and the folder that Claude Code reads is spelt ${folder}.`);
    case 'wrong-folder':
      return say(`It is in ${short(cause.folder)}, where Claude Code does not look for ${kind}s.`);
    case 'other-agent':
      return say(`It is in ${short(cause.folder)}, which another agent reads and Claude Code does not.`);
    case 'other-config':
      return say(
        `It is in ${short(cause.folder)}, but Claude Code uses ${short(machine.configDir)}, because CLAUDE_CONFIG_DIR ${machine.env.CLAUDE_CONFIG_DIR ? 'points there' : 'is not set'}.`,
      );
    case 'above-repository':
      return say(
        `It is in ${short(cause.directory)}, above the root of this git repository, where Claude Code stops looking.`,
        `Start Claude Code with ${withFolder('--add-dir', short(cause.directory))}, or ${bringIt}.`,
      );
    case 'main-checkout':
      return say(
        `It is only in the main checkout, ${short(cause.directory)}, which is not read once a worktree has a .claude/${kind}s of its own.`,
        `Commit it and merge it into this branch, or ${bringIt}.`,
      );
    case 'other-project':
      return say(
        `It belongs to ${short(cause.directory)}, whose ${kind}s do not load when Claude Code starts here.`,
        `Start Claude Code there, add that folder with --add-dir, or ${bringIt}.`,
      );
    case 'nested':
      return say(
        cause.isIgnored
          ? `It is under ${short(cause.directory)}, which git ignores, so it never joins.`
          : `It is nested, so it joins only once Claude reads a file under ${short(cause.directory)}.`,
        `Start Claude Code in that folder, or ${bringIt}.`,
      );
    case 'additional-directory':
      return say(
        `${short(cause.settingsFile)} names ${short(cause.directory)} in additionalDirectories, which gives access to its files but loads no skills.`,
        `Start Claude Code with ${withFolder('--add-dir', short(cause.directory))}, or ${bringIt}.`,
      );
    case 'archived':
      return say('You archived it with Skillscope.', 'Restore it, on the page under Settings → Archive.', {
        label: 'Restore it',
        intent: { type: 'restore', archived: cause.id },
      });
    case 'outside-plugin-folders':
      return say(
        `It is in the plugin ${cause.plugin}, but outside the plugin's ${kind}s/ folder, and ${cause.by === 'entry' ? 'its marketplace entry' : 'the manifest'} does not name it.`,
        `The plugin's author must move it into ${kind}s/, or add "./${cause.path}" to "${kind}s" in ${cause.by === 'entry' ? 'its entry in marketplace.json' : 'plugin.json'}. ${orCopy}`,
      );
    case 'left-out':
      return say(
        `It is in the plugin ${cause.plugin}, but the "${kind}s" list of its ${cause.by === 'entry' ? 'marketplace entry' : 'manifest'} leaves it out.`,
        `The plugin's author must add "./${cause.path}" to that list. ${orCopy}`,
      );
    case 'only-in-marketplace':
      return say(
        `The marketplace's copy of ${cause.plugin} has it, and the installed copy does not.${cause.isSameVersion ? ' Both have the same version, so an update changes nothing.' : ''}`,
        cause.isSameVersion
          ? `Install the plugin again: run /plugin uninstall ${cause.plugin} and /plugin install ${cause.plugin} in Claude Code.`
          : `Update ${cause.plugin} under /plugin in Claude Code, then run /reload-plugins.`,
        null,
      );
    case 'other-version':
      return say(
        `It is in the cached version ${cause.version} of ${cause.plugin}, but not in the version that is installed here.`,
        `If that version is newer, update the plugin under /plugin. ${orCopy}`,
      );
    case 'not-installed':
      return say(
        `It is in the plugin ${cause.plugin}, which its marketplace offers but is not installed here.`,
        stepFor(cause.plugin) ?? installStep(cause.plugin),
        null,
      );
    case 'not-added':
      return say(
        `It is in the plugin ${cause.plugin}, whose marketplace is on this machine but not added to Claude Code.`,
        stepFor(cause.plugin) ?? addAndInstallStep(cause.plugin, cause.directory),
        null,
      );
    case 'only-cached':
      return say(
        `It is in a cached copy of ${cause.plugin}, which is not installed here.`,
        stepFor(cause.plugin) ??
          `Add the marketplace ${splitKey(cause.plugin).marketplace} if it is missing. ${installStep(cause.plugin)}`,
        null,
      );
    case 'inner-plugin':
      return say(
        `It is in a plugin at ${short(cause.directory)}, but the marketplace entry of ${cause.plugin} names a folder above that.`,
        `The marketplace's owner must correct the entry's source. Until then, start Claude Code with ${withFolder('--plugin-dir', short(cause.directory))}. ${orCopy}`,
      );
    case 'loose-plugin':
      return say(
        `It is in the plugin at ${short(cause.directory)}, and a plugin does not load just because its folder is there.`,
        `Start Claude Code with ${withFolder('--plugin-dir', short(cause.directory))}, or install the plugin from a marketplace. ${orCopy}`,
      );
    case 'in-no-plugin':
      return say(
        `It is in the marketplace ${cause.marketplace}, but in none of the plugins that the marketplace lists.`,
        `The marketplace's owner must list it in marketplace.json. ${orCopy}`,
      );
  }
}
