// The places in the home directory and in the project where people put skills that Claude Code does not read.
import leven from 'leven';
import type { Entry } from '../../../base/entry.ts';
import { gitIgnoreOf } from '../../../base/git-ignore.ts';
import { baseName, isWithin, parentOf, pathAndParents, relativeInside } from '../../../base/paths.ts';
import type { OwnScope } from '../../../model/scopes.ts';
import { OTHER_AGENTS_FOLDERS } from '../../other-folders.ts';
import { manifestOf } from '../folders/skill-folders.ts';
import type { Search } from './search.ts';
import type { UnreadCause } from './unread-skill.ts';

/** These hold Claude Code's own data, which can be huge. Plugins have a search of their own. */
const DATA_FOLDERS = /^(plugins|projects|worktrees|file-history|session-env|sessions|todos|tasks|debug|local|cache)$/;

const resembles = (name: string, wanted: string): boolean =>
  leven(name.trim().toLowerCase(), wanted, { maxDistance: 3 }) <= 2;

const scopeOf = ({ snapshot: { machine, project } }: Search, path: string): OwnScope =>
  project === null || isWithin(machine.configDir, path) ? 'personal' : 'project';

/** Adds the skills and commands of a folder that is laid out like `.claude`. */
export function addClaudeFolder(
  search: Search,
  folder: Entry,
  cause: UnreadCause,
  scope: OwnScope,
  isMistake = false,
): void {
  const skills = search.skillsBelow(search.lookIn(folder.child('skills')), { depth: 1 });
  for (const candidate of [...skills, ...search.commandsBelow(folder.child('commands'))])
    search.add(candidate, { cause, scope, isMistake });
}

const skillsFoldersOf = ({ snapshot, open }: Search): Entry[] =>
  snapshot.searched.filter((path) => baseName(path) === 'skills').map(open);

/** Zip files, loose files with another ending, and skills that lie deeper in a skills folder than the snapshot looks. */
export function searchSkillsFolders(search: Search): void {
  for (const skills of skillsFoldersOf(search)) {
    const scope = scopeOf(search, skills.path);
    search.addZipsIn(skills, { scope, isMistake: true });
    search.addOtherFormats(skills, { scope, isMistake: true });
    for (const folder of search.list(skills)) {
      if (folder.type !== 'directory' || folder.name === 'synced') continue;
      const isSkill = folder.child('SKILL.md').type !== 'missing';
      const isInUse = isSkill || manifestOf(folder).type === 'file';
      if (isInUse && search.isQuick) continue;
      if (!isInUse) search.addZipsIn(folder, { scope, isMistake: true });
      const cause: UnreadCause = isSkill ? { code: 'inside-skill', outer: folder.name } : { code: 'too-deep' };
      for (const candidate of search.skillsBelow(folder)) search.add(candidate, { cause, scope, isMistake: !isInUse });
    }
  }
}

/** What lies in `.claude` beside `skills` and `commands`. */
export function searchClaudeFolders(search: Search): void {
  for (const folder of skillsFoldersOf(search).map(({ path }) => search.open(parentOf(path)))) {
    const scope = scopeOf(search, folder.path);
    search.addZipsIn(folder, { scope, isMistake: true });
    search.addOtherFormats(folder.child('commands'), { scope, isMistake: true });
    for (const inner of search.list(folder)) {
      if (inner.type !== 'directory' || /^(skills|commands)$/.test(inner.name) || DATA_FOLDERS.test(inner.name))
        continue;
      const misspelt = { cause: { code: 'misspelt-folder', folder: inner.path }, scope, isMistake: true } as const;
      // A name such as skills2 or _skills is how people park skills on purpose.
      const isTypoOf = (wanted: string): boolean => resembles(inner.name, wanted) && !/[\d_.~-]/.test(inner.name);
      if (inner.name === '.claude') addClaudeFolder(search, inner, misspelt.cause, scope, true);
      if (isTypoOf('commands')) for (const found of search.commandsBelow(inner)) search.add(found, misspelt);
      if (isTypoOf('skills')) for (const found of search.skillsBelow(inner, { depth: 2 })) search.add(found, misspelt);
      for (const found of search.skillsBelow(inner, { depth: search.isQuick ? 0 : 3 })) {
        const isDirectlyInside = parentOf(found.file) === inner.path;
        const cause = { code: 'wrong-folder', folder: parentOf(parentOf(found.file)) } as const;
        search.add(found, { cause, scope, isMistake: isDirectlyInside });
      }
    }
    if (search.isQuick) continue;
    for (const found of search.commandsBelow(folder.child('agents')))
      search.add(found, { cause: { code: 'subagent' }, scope });
    const others = search
      .lookIn(folder)
      .subfolders()
      .filter(({ name }) => !/^(skills|commands)$/.test(name) && !DATA_FOLDERS.test(name));
    for (const place of [folder, ...others]) search.addSingleFiles(place, { scope });
  }
}

/** Folders that are meant to be `.claude`, and the configuration folders that are not in use. */
export function searchLookalikes(search: Search): void {
  const { open, snapshot } = search;
  const { home, configDir, env } = snapshot.machine;
  const hasNone = (scope: OwnScope): boolean => !snapshot.skills.some(({ origin }) => origin.scope === scope);
  const isInUse = ({ real }: Entry): boolean => snapshot.searched.some((path) => open(parentOf(path)).real === real);
  const settingsHomes = [env.XDG_CONFIG_HOME || `${home}/.config`, `${home}/Library/Application Support`];
  const projectDirs = [snapshot.project, snapshot.repository?.root].flatMap((path) => path ?? []);

  for (const directory of new Set([home, ...projectDirs])) {
    const scope = directory === home ? 'personal' : 'project';
    const beside = open(directory).subfolders();
    const elsewhere = directory === home ? settingsHomes.flatMap((path) => open(path).subfolders()) : [];
    for (const folder of [...beside, ...elsewhere]) {
      const isTypo = resembles(folder.name, '.claude') || /^\.?claude[-_]?code$/i.test(folder.name);
      const isProfile = directory === home && (folder.name === '.claude' || /^\.claude[-_.\d]/.test(folder.name));
      if ((!isTypo && !isProfile) || isInUse(folder)) continue;
      // Second profiles are kept on purpose, and so is a repository's `claude` folder when `.claude` is in use too.
      const isMeant = isProfile ? folder.name === '.claude' : folder.path.includes('/.', directory.length);
      const isMistake = isProfile ? isMeant && hasNone(scope) : isMeant || (scope === 'project' && hasNone(scope));
      const cause = { code: isProfile ? 'other-config' : 'misspelt-folder', folder: folder.path } as const;
      addClaudeFolder(search, folder, cause, scope, isMistake && folder.path !== configDir);
    }
  }
}

export function searchOtherAgents(search: Search): void {
  const { machine, project, repository } = search.snapshot;
  const roots = new Set([project, repository?.root].flatMap((path) => path ?? []));
  const add = (folder: string, scope: OwnScope): void => {
    if (search.snapshot.searched.includes(folder)) return;
    for (const found of search.skillsBelow(search.lookIn(search.open(folder)), { depth: 3 }))
      search.add(found, { cause: { code: 'other-agent', folder }, scope });
  };
  for (const agent of OTHER_AGENTS_FOLDERS) {
    for (const folder of agent.personal(machine)) add(folder, 'personal');
    for (const root of roots) for (const folder of agent.project) add(`${root}/${folder}`, 'project');
  }
}

/** Any skill in the repository, such as one in `skills/`, and those in the usual folders of the home directory. */
export function searchTrees(search: Search): void {
  const { open, snapshot } = search;
  const { machine, project, repository } = snapshot;
  for (const name of ['skills', '.skills'])
    for (const found of search.skillsBelow(search.lookIn(open(machine.home).child(name)), { depth: 3 }))
      search.addLoose(found, 'personal');

  const holdsHome = (path: string): boolean => isWithin(path, open(machine.home).real);
  if (project === null || holdsHome(project)) return;
  const top = search.lookIn(open(repository && !holdsHome(repository.root) ? repository.root : project));
  const isIgnored = gitIgnoreOf(open, machine, repository);
  const dotClaudes: Entry[] = [];
  const enters = (folder: Entry): boolean => {
    if (folder.name === '.claude') dotClaudes.push(folder);
    if (folder.name === 'commands') search.addLooseCommands(open(parentOf(folder.path)), 'project');
    return true;
  };
  const skills = search.skillsBelow(top, { enters });
  for (const folder of dotClaudes) {
    const directory = parentOf(folder.path);
    const isNested = relativeInside(project, directory) !== undefined;
    // Claude Code takes skills from a nested folder, but no commands.
    for (const found of isNested ? search.skillsBelow(folder.child('skills'), { depth: 1 }) : [])
      search.add(found, {
        cause: { code: 'nested', directory, isIgnored: isIgnored(`${directory}/`) },
        scope: 'project',
      });
    if (!pathAndParents(project).includes(directory))
      addClaudeFolder(search, folder, { code: 'other-project', directory }, 'project');
  }
  for (const found of skills) search.addLoose(found, 'project');
  for (const folder of [open(project), open(project).child('skills')]) search.addZipsIn(folder, { scope: 'project' });
}
