import { isShellSafe, plural } from '../../../base/format.ts';
import type { Note } from '../../../model/change.ts';
import { LAYER_LABELS } from '../../../model/states.ts';
import type { ClaudeCall, PluginChange, PluginPlan, PluginRequest } from './request.ts';

type Call = Omit<ClaudeCall, 'reverse'>;

const VERBS = { install: 'Install', update: 'Update', remove: 'Remove' };

/** `--` keeps the subject from passing as an option. */
export const argumentsOf = ({ command, options, subject }: Call): string[] => [
  'plugin',
  ...command.split(' '),
  '--json',
  ...options,
  '--',
  subject,
];

const quoted = (word: string): string =>
  isShellSafe(word.replaceAll('@', '')) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The call as the user would type it. */
export const commandLineOf = ({ command, options, subject, directory }: Call): string =>
  `${directory ? `cd ${quoted(directory)} && ` : ''}claude plugin ${[command, quoted(subject), ...options].join(' ')}`;

export function summaryOfPlugins(action: PluginRequest['action'], keys: string[]): string {
  const [only, ...others] = new Set(keys);
  return `${VERBS[action]} ${others.length === 0 ? `the plugin ${only}` : plural(others.length + 1, 'plugin')}`;
}

export function describePluginChange({ key, scope, version: { before, after }, neededBy }: PluginChange): string {
  const version = before && after && before !== after ? `${before} → ${after}` : (after ?? before);
  return `${key}${version ? ` ${version}` : ''}, for "${LAYER_LABELS[scope]}"${neededBy ? `, which ${neededBy} needs` : ''}`;
}

/** What the user has to know before agreeing. */
export const warningsOfPlugins = ({ changes, marketplaces }: PluginPlan): Note[] => [
  ...marketplaces.map(({ name, source, declaredIn }) => ({
    text: `This adds the marketplace ${name} from ${source}, as ${declaredIn} declares. Agree only if you trust that source.`,
  })),
  ...changes.flatMap(({ key, unread, files }) =>
    unread
      ? {
          text: files
            ? `Not all of ${key} was read: ${unread}. It may hold more than this preview shows.`
            : `The files of ${key} cannot be read beforehand, because ${unread}. Its skills and what it can run are unknown.`,
        }
      : [],
  ),
];

/** What takes these calls back, as sentences that follow one which says that undo does not. */
export function howToReverse(calls: ClaudeCall[]): string {
  const reverse = calls.toReversed().flatMap((one) => one.reverse);
  const updated = [...new Set(calls.filter(({ command }) => command === 'update').map(({ subject }) => subject))];
  const lines = (all: string[]): string => all.map((line) => `\`${line}\``).join(', then ');
  return [
    updated.length > 0 &&
      `Claude Code has no command that goes back to an earlier version. To stop using the new one, run ${lines(updated.map((key) => `skillscope plugin off ${key}`))}.`,
    reverse.length > 0 &&
      `To reverse ${updated.length > 0 ? 'the rest' : 'it'}, run ${lines(reverse.map(commandLineOf))}.`,
    reverse.some(({ command, options }) => command === 'uninstall' && options.includes('project')) &&
      "That also edits the team's settings.",
    calls.some(({ command }) => command === 'uninstall') &&
      "That installs the version that is then on offer. The plugin's stored data is kept.",
  ]
    .filter(Boolean)
    .join(' ');
}

export const undoOfPlugins = (calls: ClaudeCall[]): string =>
  `Undo cannot take this back, because Claude Code makes the change. ${howToReverse(calls)}`.trim();
