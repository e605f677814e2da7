import { byName } from '../../../base/collections.ts';
import { describeFault, type Open } from '../../../base/entry.ts';
import { gitIgnoreOf } from '../../../base/git-ignore.ts';
import { expandHome } from '../../../base/paths.ts';
import { Refusal } from '../../../base/refusal.ts';
import { findRepository } from '../../../base/repository.ts';
import type { Machine, Scenario } from '../../../model/machine.ts';
import type { ScanState } from '../../../model/problems.ts';
import { readCommandsFolder } from '../folders/command-folders.ts';
import { firstNestedRead, readNested } from '../folders/nested-folders.ts';
import { type OwnFolder, ownFolders } from '../folders/own-folders.ts';
import { commandContext, skillContext } from '../folders/read-file.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import { readSkillsFolder, readSyncedFolders } from '../folders/skill-folders.ts';
import { removesDelistedPlugin } from '../plugins/delisted.ts';
import { readPlugins } from '../plugins/read-plugins.ts';
import { readLayers } from '../settings/layers.ts';
import { mergeSettings } from '../settings/merge.ts';
import { keptVariables } from '../settings/settings-file.ts';
import { BUILT_INS } from '../version.ts';
import { readMainAgent } from './main-agent.ts';
import type { Snapshot } from './snapshot.ts';
import { withUnfetchedSubmodules } from './unfetched.ts';
import { isTrusted, readUserState } from './user-state.ts';

/** Reads everything that affects how Claude Code loads skills in this scenario. */
export function takeSnapshot(open: Open, machine: Machine, scenario: Scenario): Snapshot {
  const { project } = scenario;
  if (project !== null) assertFolder(open, 'project', project);
  for (const directory of scenario.addedDirs) assertFolder(open, 'added directory', directory);

  const scan: ScanState = { problems: [], entriesSeen: 0 };
  const repository = project === null ? undefined : findRepository(open, project);
  const isIgnored = gitIgnoreOf(open, machine, repository);
  const layers = readLayers(scan, open, machine, scenario, repository);
  const user = readUserState(scan, open, machine);
  const settings = mergeSettings(layers, { ...keptVariables(machine.env), ...user.env });

  const skillFolders = ownFolders(open, machine, scenario, repository, 'skills');
  const commandFolders = ownFolders(open, machine, scenario, repository, 'commands');
  const skills = skillFolders.flatMap(({ origin, folder }) => readSkillsFolder(skillContext(scan, origin), folder));
  const commands = commandFolders.flatMap(({ origin, folder }) =>
    readCommandsFolder(commandContext(scan, origin), folder),
  );

  const pluginsDir = open(
    expandHome(settings.env.CLAUDE_CODE_PLUGIN_CACHE_DIR ?? '', machine.home) || `${machine.configDir}/plugins`,
  );
  const seeds = (settings.env.CLAUDE_CODE_PLUGIN_SEED_DIR?.split(machine.platform === 'win32' ? ';' : ':') ?? [])
    .filter(Boolean)
    .map((path) => open(expandHome(path, machine.home)));
  const pluginContext = { open, scan, folder: pluginsDir, seeds, project, repository, settings, layers };
  const trusted = isTrusted(open, { machine, user, project, repository });
  const { plugins, absentPlugins } = readPlugins(pluginContext, skillFolders, trusted);
  // The second reading has its own scan, so that no problem is reported twice.
  const seededContext = { ...pluginContext, scan: { problems: [], entriesSeen: 0 }, isAfterStart: true };
  const onceSeeded = seeds.length > 0 &&
    scenario.touchedFiles.length > 0 && {
      plugins: readPlugins(seededContext, skillFolders, trusted).plugins,
      reloadRead: removesDelistedPlugin(seededContext) ? 0 : firstNestedRead(open, scenario, isIgnored),
    };
  const syncedDir = open(machine.configDir).child('skills/synced');

  return withUnfetchedSubmodules(open, {
    machine,
    project,
    repository,
    skills: [...skills, ...readOtherAgents(scan, open, skillFolders, skills)],
    commands,
    nested: readNested(scan, open, machine, scenario, isIgnored),
    synced: readSyncedFolders(scan, syncedDir, user.account).sort(byName),
    plugins,
    absentPlugins,
    ...(onceSeeded && { onceSeeded }),
    builtIns: BUILT_INS,
    layers,
    settings: { ...settings, mainAgent: readMainAgent(open, skillFolders, plugins, settings) },
    user,
    pluginsDir: pluginsDir.path,
    searched: [...skillFolders, ...commandFolders].map(({ folder }) => folder.path).concat(pluginsDir.path),
    readOnlyPaths: [open(machine.managedDir), open(machine.stateFile), pluginsDir, syncedDir].map(({ real }) => real),
    problems: scan.problems,
  });
}

function assertFolder(open: Open, role: string, path: string): void {
  const entry = open(path);
  if (entry.type === 'directory') return;
  const fault = entry.list().fault ?? { code: 'missing' };
  throw new Refusal(`Cannot open the ${role} ${path}: ${describeFault(fault)}.`);
}

/** Finds skills that were installed for other agents and are not linked into a folder that Claude Code reads. */
function readOtherAgents(scan: ScanState, open: Open, folders: OwnFolder[], own: SkillFile[]): SkillFile[] {
  const files = folders.flatMap(({ origin }) =>
    readSkillsFolder(skillContext(scan, origin), open(origin.directory).child('.agents/skills')),
  );
  const linked = new Set(files.length > 0 ? own.map(({ real }) => real) : []);
  return files.filter(({ real }) => !linked.has(real)).map((file) => ({ ...file, fault: { code: 'other-agent' } }));
}
