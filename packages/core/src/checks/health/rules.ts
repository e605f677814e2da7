import type { Rule } from './rule.ts';
import { agentSettings } from './rules/agent-settings.ts';
import { agentSkips } from './rules/agent-skips.ts';
import { droppedDescriptions, overLimit } from './rules/budget.ts';
import { badConfig, unknownSetting } from './rules/configuration.ts';
import { keywordBag, neverSaysWhen, noDescription, pastCap } from './rules/description.ts';
import { misspeltField, notABoolean } from './rules/fields.ts';
import { fieldsLost, lockLost, textCut } from './rules/front-matter.ts';
import { homePath } from './rules/home-path.ts';
import { linkLeaves } from './rules/link-leaves.ts';
import { brokenFile, linkAsText, notForClaude, notLoaded, splitWinner } from './rules/loading.ts';
import { badLockFile } from './rules/lock-files.ts';
import { longBody } from './rules/long-body.ts';
import { missingCommand } from './rules/missing-command.ts';
import { missingFile } from './rules/missing-file.ts';
import { backupLoads, commandHidesSkill, dashedName } from './rules/names.ts';
import { openToAgent } from './rules/open-to-agent.ts';
import { pluginIncomplete, pluginNeverOn, pluginStale, pluginUnpinned } from './rules/plugins.ts';
import { leftOut, pluginNotRead, pluginPartLost, pluginRefused } from './rules/publishing.ts';
import { shellNotAllowed } from './rules/shell-not-allowed.ts';
import { sideEffects } from './rules/side-effects.ts';
import { standardFields, standardName } from './rules/standard.ts';
import { emptyFork, missingPreload, missingSubagent } from './rules/subagents.ts';
import { deniedButTyped, skillsOff } from './rules/switches.ts';
import { notChecked, wrongPlace } from './rules/unread.ts';
import { broadInjection, hiddenInstructions } from './rules/unsafe.ts';

/** The rules are ordered by importance, and findings are shown in the same order. */
export const RULES: Rule[] = [
  badConfig,
  hiddenInstructions,
  lockLost,
  notLoaded,
  linkAsText,
  fieldsLost,
  textCut,
  misspeltField,
  notABoolean,
  brokenFile,
  pluginRefused,
  pluginPartLost,
  splitWinner,
  overLimit,
  notChecked,
  wrongPlace,
  notForClaude,
  openToAgent,
  agentSkips,
  agentSettings,
  skillsOff,
  shellNotAllowed,
  missingSubagent,
  missingPreload,
  broadInjection,
  sideEffects,
  droppedDescriptions,
  deniedButTyped,
  badLockFile,
  unknownSetting,
  backupLoads,
  commandHidesSkill,
  dashedName,
  pastCap,
  noDescription,
  missingCommand,
  emptyFork,
  homePath,
  missingFile,
  linkLeaves,
  leftOut,
  pluginNotRead,
  pluginIncomplete,
  pluginNeverOn,
  pluginStale,
  pluginUnpinned,
  keywordBag,
  neverSaysWhen,
  longBody,
  standardName,
  standardFields,
];

/** The rules that count whichever agent a check is about. */
export const RULES_FOR_ANY_AGENT = [badConfig, hiddenInstructions, notChecked, missingFile, linkLeaves].map(
  ({ id }) => id,
);

/** The subject of their findings starts with the agent's id. */
export const RULES_FOR_OTHER_AGENTS = [openToAgent, agentSkips, agentSettings].map(({ id }) => id);
