import type { Open } from '../../base/entry.ts';
import { baseName, isWithin } from '../../base/paths.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { Machine } from '../../model/machine.ts';
import type { AgentReason, AgentSkill, OtherAgent } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { doesNotStart, switchedOff } from '../shared/reasons.ts';
import { distinctRoots, pathsOf, personalRoots, projectRoots } from '../shared/roots.ts';
import { type FoundFile, type Root, searchRoot } from '../shared/search.ts';
import { firstInvalid } from '../shared/settings-file.ts';
import { hasSigns } from '../shared/signs.ts';
import { bundledSkill, isListed, isLoaded, narrow, oncePerFile, outOfReach, readSkill } from '../shared/skills.ts';
import type { Listed } from './fit.ts';
import { bundledFolder, codexFolders, OWN_FOLDER, SHARED_FOLDER } from './folders.ts';
import { readFrontMatter } from './front-matter.ts';
import { buildListing } from './listing.ts';
import { type CodexSettings, codexConfigFile, readCodexSettings } from './settings.ts';
import { applyPolicy, pluginFinder } from './side-files.ts';

const AGENT = AGENT_LABELS.codex;
const MAX_DEPTH = 6;

/** The bundled skills that are listed, with the bytes of their descriptions. */
const BUNDLED: Record<string, number> = {
  imagegen: 570,
  'openai-docs': 624,
  'skill-creator': 106,
  'skill-installer': 225,
};

const LINKED_FILE: AgentReason = {
  code: 'linked-file',
  cause: 'This SKILL.md is itself a link, and Codex follows only links to folders.',
  next: "Link the skill's folder instead, or put a copy of the file here.",
};

export const codex: OtherAgent = {
  id: 'codex',
  isMeasured: true,
  isFound: (open, machine) => hasSigns(codexFolders, open, machine),
  folders: (open, machine, scenario) =>
    pathsOf(rootsOf(machine, readCodexSettings(open, machine, scenario.project, []))),

  inventory(open, machine, scenario) {
    const problems: Problem[] = [];
    const settings = readCodexSettings(open, machine, scenario.project, problems);
    const invalid = firstInvalid(problems);
    const roots = rootsOf(machine, settings);
    const files = roots
      .flatMap((root) => searchRoot(open, scenario, root, problems))
      .filter(({ dotFolder, file }) => !dotFolder || !isWithin(bundledFolder(machine), file.path));
    const all = [...(settings.hasBundled === false ? [] : bundled(machine)), ...readOwn(open, files)];

    const file = codexConfigFile(machine);
    const skills = all.map(({ skill }) => skill);
    applySettings(skills, settings, file, open(bundledFolder(machine)).real);
    if (invalid) for (const skill of skills.filter(isLoaded)) narrow(skill, 'skipped', doesNotStart(AGENT, invalid));
    const listed = all.filter(({ skill }) => isListed(skill));
    const searched = pathsOf(roots);
    const afterHome = roots.map(({ scope }) => scope).lastIndexOf('personal') + 1;
    const tableOrder = [...searched.slice(0, afterHome), bundledFolder(machine), ...searched.slice(afterHome)];
    return { skills, ...buildListing(listed, tableOrder, settings), searched, problems };
  },
};

/** A file that several folders reach is listed under the first. */
function rootsOf(machine: Machine, { directories }: CodexSettings): Root[] {
  return distinctRoots([
    ...projectRoots([OWN_FOLDER], directories),
    ...personalRoots(codexFolders.personal(machine), machine.home),
    ...projectRoots([SHARED_FOLDER], [...directories].reverse()),
  ]);
}

const bundled = (machine: Machine): Listed[] =>
  Object.entries(BUNDLED).map(([name, bytes]) => ({
    skill: bundledSkill(AGENT, name),
    root: bundledFolder(machine),
    rest: `/${name}/SKILL.md`,
    standIn: 'x'.repeat(bytes),
  }));

function readOwn(open: Open, files: FoundFile[]): Listed[] {
  const pluginOf = pluginFinder(open);
  const read = files.map((found) => {
    const obstacle = outOfReach(AGENT, found, MAX_DEPTH) ?? (found.file.isLink ? LINKED_FILE : undefined);
    return readSkill(found, obstacle, (text) => readFrontMatter(text, baseName(found.folder.real)));
  });
  return oncePerFile(read).map(({ found: { root, folder, file, subfolders }, skill }) => {
    const plugin = pluginOf(folder, subfolders);
    if (plugin) skill.name = `${plugin}:${skill.name}`;
    if (subfolders.includes('agents') && isLoaded(skill)) applyPolicy(skill, folder);
    return { skill, root: root.path, rest: file.path.slice(root.path.length) };
  });
}

function applySettings(skills: AgentSkill[], settings: CodexSettings, file: string, unpackedIn: string): void {
  const byName = new Map(settings.switches.map(({ name }, index) => [name, index]));
  const byPath = new Map(settings.switches.map(({ path }, index) => [path, index]));
  const noList: AgentReason = {
    code: 'list-off',
    cause: 'Codex sends its model no list of skills, because include_instructions is false under [skills].',
    next: 'Remove that line.',
    file: settings.listFile,
  };
  for (const skill of skills.filter(isLoaded)) {
    const path = skill.real ?? `${unpackedIn}/${skill.name}/SKILL.md`;
    const last = settings.switches[Math.max(byName.get(skill.name) ?? -1, byPath.get(path) ?? -1)];
    if (last && !last.enabled) narrow(skill, 'off', switchedOff('a [[skills.config]] table', file));
    else if (settings.sendsList === false) narrow(skill, 'hidden', noList);
  }
}
