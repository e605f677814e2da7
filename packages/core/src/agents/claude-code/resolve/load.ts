import { byName } from '../../../base/collections.ts';
import type { Reason } from '../../../model/reasons.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import { locksSkills, type Settings, type Switch, variableSwitch } from '../settings/merge.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { BUILT_IN_COMMANDS, BUNDLED_COMMANDS, type BuiltIn, COMMAND_ALIASES, LASTING_COMMAND } from '../version.ts';
import { type Copy, copyOfBuiltIn, copyOfFile, isLoaded, refOf, refuse, waitsForPaths } from './copy.ts';
import { nameFault } from './name-faults.ts';
import { pluginCopies, refuseSwitchedOffFolders } from './plugin-copies.ts';

const SYNCED_PREFIX = 'anthropic-skills:';

/** All copies, grouped by source. A copy that Claude Code will not load is marked with the reason. */
export interface Sources {
  skills: Copy[];
  nested: Copy[];
  commands: Copy[];
  plugins: Copy[];
  builtIns: Copy[];
  synced: Copy[];
  /** The names of built-in commands that have no entry. */
  commandNames: Set<string>;
  commandAliases: string[];
}

export function loadCopies(snapshot: Snapshot): Sources {
  const { settings } = snapshot;
  const skills = snapshot.skills.map((file) => copyOfFile(settings.simpleMode ? withoutPaths(file) : file));
  const nested = snapshot.nested.map((file) => copyOfFile(file));
  // The sort is stable, so commands of one name stay in order of precedence.
  const commands = snapshot.commands.toSorted(byName).map((file) => copyOfFile(file));
  const plugins = pluginCopies(snapshot.plugins, settings);
  const synced = syncedCopies(snapshot, skills);

  const blockingPolicy = policiesOf(settings);
  for (const copy of [...skills, ...nested, ...commands, ...plugins, ...synced]) {
    const reason = isLoaded(copy) && (blockingPolicy(copy) ?? nameFault(copy));
    if (reason) refuse(copy, reason);
  }
  refuseSwitchedOffFolders(skills, snapshot.plugins, settings);
  loadEachFileOnce([...skills, ...commands, ...plugins]);

  const commandNames = new Set([
    ...BUILT_IN_COMMANDS,
    LASTING_COMMAND,
    ...(settings.bundledOff ? [] : BUNDLED_COMMANDS),
  ]);
  return {
    skills,
    nested: withoutAdded(nested, skills),
    commands,
    plugins,
    builtIns: builtInCopies(snapshot),
    synced,
    commandNames,
    commandAliases: COMMAND_ALIASES,
  };
}

/** In simple mode `paths` does not delay a skill. */
const withoutPaths = (file: SkillFile): SkillFile => ({ ...file, head: file.head && { ...file.head, paths: [] } });

function policiesOf(settings: Settings): (copy: Copy) => Reason | undefined {
  const enterpriseOff = variableSwitch(settings.env, 'CLAUDE_CODE_DISABLE_POLICY_SKILLS');
  const lock = locksSkills(settings) ? settings.pluginsOnly : undefined;
  return ({ skill: { scope, kind } }) => {
    const isEnterpriseSkill = scope === 'enterprise' && kind === 'skill';
    const switched =
      settings.safeMode ??
      (scope === 'added' && kind === 'skill' ? undefined : settings.simpleMode) ??
      (isEnterpriseSkill ? enterpriseOff : scope === 'synced' ? settings.syncOff : undefined);
    if (switched) return { code: 'switched-off', ...switched };
    return lock && scope !== 'plugin' && !isEnterpriseSkill ? { code: 'plugins-only', file: lock.file } : undefined;
  };
}

/**
 * An added directory inside the project is also a nested directory. Its skills load as nested skills only if they did
 * not load at startup.
 */
function withoutAdded(nested: Copy[], skills: Copy[]): Copy[] {
  const waits = (copy: Copy): boolean =>
    isLoaded(copy) ? waitsForPaths(copy) : copy.skill.reasons[0]?.code === 'same-file';
  const settled = new Set(
    skills.filter((copy) => copy.skill.scope === 'added' && !waits(copy)).map(({ skill }) => skill.file),
  );
  return nested.filter(({ skill }) => !settled.has(skill.file));
}

/** One real file loads once, under the first name that reaches it. */
function loadEachFileOnce(copies: Copy[]): void {
  const firstByFile = new Map<string | undefined, Copy>();
  for (const copy of copies.filter(isLoaded)) {
    const first = firstByFile.get(copy.file?.real);
    if (first) refuse(copy, { code: 'same-file', as: refOf(first.skill) });
    else firstByFile.set(copy.file?.real, copy);
  }
}

/** A synced skill loses its unprefixed name if a local skill has the same name, ignoring case. */
function syncedCopies({ synced }: Snapshot, own: Copy[]): Copy[] {
  if (synced.length === 0) return [];
  const taken = new Set(own.filter(isLoaded).map(({ bareName }) => bareName.toLowerCase()));
  return synced.map((file) => ({
    ...copyOfFile(file, SYNCED_PREFIX + file.name),
    bareName: file.name,
    declaredName: file.head?.name ? SYNCED_PREFIX + file.head.name : undefined,
    shortName: taken.has(file.name.toLowerCase()) ? undefined : file.name,
  }));
}

function builtInCopies({ builtIns, settings, user }: Snapshot): Copy[] {
  const hasSubscription = user.account !== undefined && !settings.env.ANTHROPIC_API_KEY;
  return builtIns
    .filter(({ needsSubscription }) => hasSubscription || !needsSubscription)
    .map((builtIn) => {
      const copy = copyOfBuiltIn(builtIn);
      const switched = switchThatDisables(builtIn, settings);
      if (switched) refuse(copy, { code: 'switched-off', ...switched });
      return copy;
    });
}

function switchThatDisables({ name, fromPlugin, switchedOffBy }: BuiltIn, settings: Settings): Switch | undefined {
  if (!fromPlugin) {
    const byWorkflows = name === 'workflow-authoring' ? settings.workflowsOff : undefined;
    return settings.bundledOff ?? variableSwitch(settings.env, switchedOffBy) ?? byWorkflows;
  }
  const setting = fromPlugin.map((key) => settings.enabledPlugins.get(key)).find(Boolean);
  return setting && setting.value !== true ? { by: 'enabledPlugins', file: setting.file } : undefined;
}
