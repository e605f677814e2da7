import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { Machine, Scenario } from '../../model/machine.ts';
import type { AgentReason, AgentSkill, OtherAgent } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { doesNotStart, switchedOff } from '../shared/reasons.ts';
import { distinctRoots, pathsOf, personalRoots, projectRoots } from '../shared/roots.ts';
import { type Root, searchRoot } from '../shared/search.ts';
import { firstInvalid } from '../shared/settings-file.ts';
import { hasSigns } from '../shared/signs.ts';
import {
  bundledSkill,
  isListed,
  isLoaded,
  narrow,
  oncePerFile,
  outOfReach,
  readSkill,
  shadowLaterCopies,
  skillElement,
} from '../shared/skills.ts';
import { type Extension, extensionsOf } from './extensions.ts';
import { extensionsFolder, geminiFolders } from './folders.ts';
import { readFrontMatter } from './front-matter.ts';
import { type GeminiSettings, readGeminiSettings, trustFile } from './settings.ts';

const AGENT = AGENT_LABELS.gemini;
const BUNDLED = ['skill-creator', 'antigravity-support'];

export const geminiCli: OtherAgent = {
  id: 'gemini',
  isMeasured: true,
  isFound: (open, machine) => hasSigns(geminiFolders, open, machine),
  folders: (open, machine, scenario) =>
    pathsOf(rootsOf(machine, scenario, extensionsOf(open, machine, scenario.project ?? machine.home, []))),

  inventory(open, machine, scenario) {
    const problems: Problem[] = [];
    const settings = readGeminiSettings(open, machine, scenario.project, problems);
    const invalid = firstInvalid(problems);
    const extensions = extensionsOf(open, machine, scenario.project ?? machine.home, problems);
    const roots = rootsOf(machine, scenario, extensions);
    const untrusted: AgentReason = {
      code: 'untrusted',
      cause: "Gemini CLI reads a project's skills only once you trust its folder.",
      next: 'Start Gemini CLI in this folder and trust it, or run /permissions there.',
      file: trustFile(machine),
    };
    const read = roots.flatMap((root) => {
      const obstacle =
        root.scope === 'project' && !settings.isTrusted
          ? untrusted
          : extensions.find(({ skillsFolder }) => skillsFolder === root.path)?.off;
      return searchRoot(open, scenario, root, problems).map((found) =>
        readSkill(found, outOfReach(AGENT, found, 1) ?? obstacle, readFrontMatter),
      );
    });
    const skills = [
      ...oncePerFile(read).map(({ skill }) => skill),
      ...BUNDLED.map((name) => bundledSkill(AGENT, name)),
    ];

    applySettings(skills, settings);
    shadowLaterCopies(AGENT, skills);
    if (invalid) for (const skill of skills.filter(isLoaded)) narrow(skill, 'skipped', doesNotStart(AGENT, invalid));
    const listing = skills
      .filter(isListed)
      .map((skill) => ({ name: skill.name, text: skillElement(skill, skill.file ?? 'bundled') }));
    return { skills, listing, budget: null, searched: pathsOf(roots), problems };
  },
};

function rootsOf(machine: Machine, { project }: Scenario, extensions: Extension[]): Root[] {
  const personal = geminiFolders
    .personal(machine)
    .flatMap((path) =>
      path === extensionsFolder(machine) ? extensions.map(({ skillsFolder }) => skillsFolder) : path,
    );
  return distinctRoots([
    ...projectRoots(geminiFolders.project, project === null ? [] : [project]),
    ...personalRoots(personal, machine.home),
  ]);
}

function applySettings(skills: AgentSkill[], { layers }: GeminiSettings): void {
  const deciding = layers.filter(({ enabled }) => enabled !== undefined).at(-1);
  const disabledIn = new Map(
    layers.flatMap(({ file, disabled }) => disabled.map((name) => [name.toLowerCase(), file])),
  );
  for (const skill of skills.filter(isLoaded)) {
    const file = disabledIn.get(skill.name.toLowerCase());
    if (file) narrow(skill, 'off', switchedOff('skills.disabled', file));
    if (deciding?.enabled !== false) continue;
    const cause = 'All skills are turned off in Gemini CLI, because skills.enabled is false.';
    narrow(skill, 'off', { code: 'all-off', cause, next: 'Remove that setting.', file: deciding.file });
  }
}
