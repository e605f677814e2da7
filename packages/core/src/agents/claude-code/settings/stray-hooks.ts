import type { Fault, Path } from '../../../base/expectations.ts';
import { isRecord, listOf, recordOf } from '../../../base/json.ts';

/** The hook events that can stop a tool. A broken hook under any other event is only skipped. */
export const GUARD_EVENTS = ['PreToolUse', 'PermissionRequest'];

const OTHER_EVENTS =
  `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded
  MessageDisplay Notification PermissionDenied PostCompact PostModelSwitch PostToolBatch PostToolUse PostToolUseFailure
  PreCompact PreModelSwitch SessionEnd SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted
  TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/);

export const HOOK_EVENTS = [...GUARD_EVENTS, ...OTHER_EVENTS];

/** The keys below these are names that users choose, unless they are inside `hooks`. */
const NOT_SEARCHED = `additionalMarketplaces enabledPlugins env extraKnownMarketplaces lspServers managedMcpServers
  mcpServers modelSettings pluginConfigs skillOverrides`.split(/\s+/);

const MAX_DEPTH = 4;

const isEmpty = (value: unknown): boolean => value === null || (Array.isArray(value) && value.length === 0);

const isMatcher = ({ hooks }: Record<string, unknown>): boolean =>
  listOf(hooks).length > 0 || typeof recordOf(hooks).type === 'string';

/** Claude Code ignores a file in which something that may be meant to stop a tool is in a place where it would not run. */
export function findStrayHooks(value: unknown, path: Path = [], isUnderEvent = false): Fault[] {
  const isInHooks = path[0] === 'hooks';
  if (typeof value !== 'object' || value === null || path.length > MAX_DEPTH + Number(isInHooks)) return [];
  if (path.length > 0 && !isUnderEvent && isRecord(value) && isMatcher(value) && !(isInHooks && path.length === 1))
    return [{ path, expected: 'under an event in the top-level "hooks"' }];

  const isEventList = isInHooks && path.length === 1;
  for (const [key, child] of Object.entries(value)) {
    if (!isInHooks && NOT_SEARCHED.includes(key)) continue;
    const childPath = [...path, Array.isArray(value) ? Number(key) : key];
    if (GUARD_EVENTS.includes(key) && !isEventList && !isEmpty(child))
      return [{ path: childPath, expected: 'directly under the top-level "hooks"' }];
    const isEvent = OTHER_EVENTS.includes(key) || (isEventList && (Array.isArray(child) || GUARD_EVENTS.includes(key)));
    const faults = findStrayHooks(child, childPath, isUnderEvent || isEvent);
    if (faults.length > 0) return faults;
  }
  return [];
}
