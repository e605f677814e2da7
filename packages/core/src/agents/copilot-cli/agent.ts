import type { Entry, Open } from '../../base/entry.ts';
import { isWithin, joinPath, pathAndParents } from '../../base/paths.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { Machine, Scenario } from '../../model/machine.ts';
import type { AgentReason, OtherAgent } from '../../model/other-agent.ts';
import { type Problem, reportFault } from '../../model/problems.ts';
import { MOVE_UP_STEP, switchedOff } from '../shared/reasons.ts';
import { distinctRoots, pathsOf, personalRoots, projectRoots, upToMarker } from '../shared/roots.ts';
import { compareUnits, type FoundFile, type Root, searchRoot } from '../shared/search.ts';
import { hasSigns } from '../shared/signs.ts';
import {
  bundledSkill,
  type FoundSkill,
  isLoaded,
  narrow,
  oncePerFile,
  outOfReach,
  readSkill,
  shadowLaterCopies,
} from '../shared/skills.ts';
import { COMMANDS_FOLDER, copilotFolders } from './folders.ts';
import { readFrontMatter } from './front-matter.ts';
import { BUNDLED, buildListing } from './listing.ts';
import { inListOrder } from './order.ts';
import { type CopilotSettings, readCopilotSettings } from './settings.ts';

const AGENT = AGENT_LABELS.copilot;

export const copilotCli: OtherAgent = {
  id: 'copilot',
  isMeasured: true,
  isFound: (open, machine) => hasSigns(copilotFolders, open, machine),
  folders: (open, machine, scenario) =>
    pathsOf(rootsOf(open, machine, scenario, readCopilotSettings(open, machine, scenario.project, []))),

  inventory(open, machine, scenario) {
    const problems: Problem[] = [];
    const settings = readCopilotSettings(open, machine, scenario.project, problems);
    const roots = rootsOf(open, machine, scenario, settings);
    const search = (root: Root) =>
      holdsCommands(root)
        ? commandsIn(open(root.path), root, problems)
        : byFile(searchRoot(open, scenario, root, problems));
    const own = oncePerFile(roots.flatMap(search).map(read));
    const groups = [
      own.filter(({ found }) => !holdsCommands(found.root)),
      Object.keys(BUNDLED).map((name) => ({ skill: bundledSkill(AGENT, name) })),
      own.filter(({ found }) => holdsCommands(found.root)),
    ].flat();
    const skills = groups.map(({ skill }) => skill);

    const disabledIn = new Map(settings.layers.flatMap(({ file, disabled }) => disabled.map((name) => [name, file])));
    for (const skill of skills.filter(isLoaded)) {
      const file = disabledIn.get(skill.name);
      if (file) narrow(skill, 'off', switchedOff('disabledSkills', file));
    }
    shadowLaterCopies(AGENT, skills);
    const listed = inListOrder(groups, machine, directoriesOf(open, machine, scenario));
    return { skills, ...buildListing(listed, machine), searched: pathsOf(roots), problems };
  },
};

const holdsCommands = ({ path, scope }: Root): boolean => scope === 'project' && path.endsWith(`/${COMMANDS_FOLDER}`);

/** By the file's whole path, so that `pdf-old` comes before `pdf`. */
const byFile = (files: FoundFile[]): FoundFile[] =>
  [...files].sort((left, right) => compareUnits(left.file.path, right.file.path));

/** The start directory and its parents, up to the repository's root or else the home. */
function directoriesOf(open: Open, machine: Machine, { project }: Scenario): string[] {
  const home = open(machine.home).real;
  const upToHome = (start: string): string[] =>
    pathAndParents(start).filter((path) => !isWithin(home, start) || isWithin(home, path));
  return project === null ? [] : (upToMarker(open, project) ?? upToHome(project));
}

function rootsOf(open: Open, machine: Machine, scenario: Scenario, { extraFolders }: CopilotSettings): Root[] {
  const home = open(machine.home).real;
  const inProject = projectRoots(copilotFolders.project, directoriesOf(open, machine, scenario)).filter(
    ({ path }) => !isWithin(joinPath(home, '.claude'), path),
  );
  return distinctRoots([
    ...inProject.filter((root) => !holdsCommands(root)),
    ...personalRoots([...copilotFolders.personal(machine), ...extraFolders], scenario.project ?? home),
    ...inProject.filter(holdsCommands),
  ]);
}

function commandsIn(folder: Entry, root: Root, problems: Problem[]): FoundFile[] {
  const { value: entries = [], fault } = folder.list();
  if (fault) reportFault({ problems }, folder, fault);
  return entries
    .filter(({ name, type }) => name.endsWith('.md') && type !== 'directory')
    .sort((left, right) => compareUnits(left.name, right.name))
    .map((file) => ({
      root,
      file,
      folder,
      depth: 0,
      dotFolder: undefined,
      outerSkill: undefined,
      subfolders: [],
    }));
}

const insideSkill = (file: string): AgentReason => ({
  code: 'inside-skill',
  cause: 'Copilot CLI stops at the first SKILL.md on the way down, and there is one above this.',
  next: MOVE_UP_STEP,
  file,
});

function read(found: FoundFile): FoundSkill {
  const isCommand = holdsCommands(found.root);
  const name = isCommand ? found.file.name.slice(0, -'.md'.length) : found.folder.name;
  const obstacle = found.outerSkill ? insideSkill(found.outerSkill) : isCommand ? undefined : outOfReach(AGENT, found);
  return readSkill(found, obstacle, (text) => readFrontMatter(text, name, isCommand), name);
}
