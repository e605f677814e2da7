// Claude Code 2.1.358 was observed to ignore a user, project or local settings file that breaks this schema. Keys whose
// invalid values it tolerates are left out, as are uncertain cases, because reporting a working file as invalid is
// worse than missing a broken one.
import {
  allOf,
  anyOf,
  arrayOf,
  check,
  each,
  type Fault,
  flag,
  fraction,
  ifObject,
  integer,
  list,
  mapOf,
  number,
  object,
  oneOf,
  orNull,
  positive,
  rate,
  rule,
  shape,
  tagged,
  text,
  texts,
  url,
  whole,
} from '../../../base/expectations.ts';
import { isRecord } from '../../../base/json.ts';
import { STATES } from '../../../model/states.ts';
import { sandbox } from './sandbox-schema.ts';
import { allowedSources, blockedSources, declarations } from './source-schema.ts';
import { findStrayHooks, GUARD_EVENTS } from './stray-hooks.ts';

const textOrTexts = anyOf(text, texts);
const disable = oneOf('disable');
const shell = oneOf('bash', 'powershell');
const command = { type: oneOf('command'), command: text };

const anyHook = { if: text, timeout: positive, statusMessage: text, once: flag };
const fallibleHook = { ...anyHook, onFailure: oneOf('continue', 'block') };
const hook = tagged('type', {
  command: shape({ ...fallibleHook, args: texts, shell, async: flag, asyncRewake: flag }, { command: text }),
  prompt: shape({ ...anyHook, model: text, continueOnBlock: flag }, { prompt: text }),
  agent: shape({ ...anyHook, model: text }, { prompt: text }),
  http: shape({ ...fallibleHook, headers: mapOf(text), allowedEnvVars: texts }, { url }),
  mcp_tool: shape({ ...fallibleHook, input: object }, { server: text, tool: text }),
});
export const matchers = arrayOf(
  shape({ matcher: text }, { hooks: arrayOf(hook, 'a list of hooks') }),
  'a list of matchers',
);

const notAHookList = rule(
  'an object with a key for each event',
  (value) => !(Array.isArray(value) && value.some(isRecord)),
);
const hooks = ifObject({ ...each(orNull(matchers), GUARD_EVENTS.join(' ')), hooks: notAHookList }, notAHookList);

const permissions = shape({
  ...each(list, 'allow deny ask'),
  ...each(disable, 'disableBypassPermissionsMode disableAutoMode'),
  ...each(
    flag,
    `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
    webFetchAllowRulesSkipAsk`,
  ),
  defaultMode: oneOf('acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan'),
  additionalDirectories: texts,
});

const pluginOptions = mapOf(anyOf(text, number, flag, texts));

const settingsFile = shape({
  ...each(
    text,
    `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
    awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion
    model otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper
    proxyAuthHelper requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`,
  ),
  ...each(
    flag,
    `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled
    autoMemoryEnabled autoScrollEnabled bashEditDiffEnabled disableAllHooks disableReplyCheck
    emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy
    includeGitInstructions inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion
    promptSuggestionEnabled respectGitignore respondToBashCommands showClearContextOnPlanAccept
    showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled switchModelsOnFlag
    syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled verbose
    voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
  ),
  ...each(
    orNull(flag),
    `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
    autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills
    disableClaudeAiConnectors disableCommandPluginSources disableRemoteControl disableSideloadFlags
    disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers
    enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled
    isolatePeerMachines remoteControlAtStartup skipAutoPermissionPrompt skipDangerousModePermissionPrompt
    skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`,
  ),
  ...each(
    texts,
    `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel
    httpHookAllowedEnvVars pluginSuggestionMarketplaces`,
  ),
  ...each(textOrTexts, 'disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID'),
  ...each(whole(1), 'cleanupPeriodDays skillListingMaxDescChars'),
  ...each(oneOf('first-wins', 'merge'), 'managedSourcesBehavior parentSettingsBehavior'),
  allowedChannelPlugins: arrayOf(shape({}, { marketplace: text, plugin: text })),
  attribution: anyOf(flag, shape({ commit: text, pr: text, sessionUrl: flag })),
  autoMode: shape({ ...each(texts, 'allow environment hard_deny soft_deny'), classifyAllShell: flag }),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  blockedMarketplaces: blockedSources,
  daemonColdStart: oneOf('transient', 'ask'),
  defaultShell: shell,
  defaultView: oneOf('chat', 'transcript'),
  desktopSessionCleanupPeriodDays: whole(0),
  disableAutoMode: orNull(disable),
  disableDeepLinkRegistration: orNull(anyOf(disable, flag)),
  enabledPlugins: mapOf(anyOf(flag, texts)),
  env: object,
  extraKnownMarketplaces: declarations,
  feedbackDrafts: orNull(oneOf('notify', 'quiet', 'off')),
  feedbackSurveyRate: rate,
  fileSuggestion: shape({}, command),
  hooks,
  modelOverrides: mapOf(text),
  permissions,
  pluginConfigs: mapOf(shape({ options: pluginOptions, mcpServers: mapOf(pluginOptions) })),
  remote: shape({ defaultEnvironmentId: text }),
  sandbox,
  skillListingBudgetFraction: fraction,
  skillOverrides: mapOf(oneOf(...STATES)),
  spinnerVerbs: shape({}, { mode: oneOf('append', 'replace'), verbs: texts }),
  sshConfigs: arrayOf(
    shape({ sshPort: integer, ...each(text, 'sshIdentityFile startDirectory') }, each(text, 'id name sshHost')),
  ),
  statusLine: shape({ padding: number, hideVimModeIndicator: flag }, command),
  strictKnownMarketplaces: allowedSources,
  tui: oneOf('default', 'fullscreen'),
  voice: shape({ enabled: flag, mode: oneOf('hold', 'tap'), autoSubmit: flag }),
  workflowSizeGuideline: oneOf('unrestricted', 'small', 'medium', 'large'),
  worktree: shape({ symlinkDirectories: texts, sparsePaths: texts, baseRef: oneOf('fresh', 'head') }),
});

/** Each of these faults makes Claude Code ignore the whole of a user, project or local settings file. */
export function findFaults(settings: Record<string, unknown>): Fault[] {
  const { strictKnownMarketplaces, extraKnownMarketplaces } = settings;
  // Each of these is another name for a key, and is read only if that key is absent.
  const aliases = shape({
    ...(strictKnownMarketplaces === undefined && { allowedMarketplaces: allowedSources }),
    ...(extraKnownMarketplaces === undefined && { additionalMarketplaces: declarations }),
  });
  return [...check(allOf(settingsFile, aliases), settings, []), ...findStrayHooks(settings)];
}
