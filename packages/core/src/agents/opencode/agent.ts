import { groupBy } from '../../base/collections.ts';
import type { Open } from '../../base/entry.ts';
import { expandHome } from '../../base/paths.ts';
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
  misnamed,
  narrow,
  oncePerFile,
  outOfReach,
  readSkill,
  shadowedBy,
  skillElement,
} from '../shared/skills.ts';
import { opencodeFolders } from './folders.ts';
import { readFrontMatter } from './front-matter.ts';
import { decidingRule, directoriesOf, type OpencodeSettings, readOpencodeSettings } from './settings.ts';

const AGENT = AGENT_LABELS.opencode;

/** The variables that drop the skills folder in `.claude` or `.agents`. */
const DROPPED_BY: Record<string, string[]> = {
  '.claude': [
    'OPENCODE_DISABLE_EXTERNAL_SKILLS',
    'OPENCODE_DISABLE_CLAUDE_CODE_SKILLS',
    'OPENCODE_DISABLE_CLAUDE_CODE',
  ],
  '.agents': ['OPENCODE_DISABLE_EXTERNAL_SKILLS'],
};

export const opencode: OtherAgent = {
  id: 'opencode',
  isMeasured: true,
  isFound: (open, machine) => hasSigns(opencodeFolders, open, machine),
  folders(open, machine, scenario) {
    const roots = rootsOf(open, machine, scenario, readOpencodeSettings(open, machine, scenario.project, []));
    return pathsOf(roots.filter((root) => !droppedFolder(root, machine)));
  },

  inventory(open, machine, scenario) {
    const problems: Problem[] = [];
    const settings = readOpencodeSettings(open, machine, scenario.project, problems);
    const invalid = firstInvalid(problems);
    const roots = rootsOf(open, machine, scenario, settings);
    const read = roots.flatMap((root) => {
      const dropped = droppedFolder(root, machine);
      // Dot folders are searched only in the folders that it shares with other agents.
      const obstacleTo = root.sharedAs ? misnamed : outOfReach;
      return searchRoot(open, scenario, root, problems).map((found) =>
        readSkill(found, dropped ?? obstacleTo(AGENT, found), readFrontMatter),
      );
    });
    const skills = [...oncePerFile(read).map(({ skill }) => skill), bundledSkill(AGENT, 'customize-opencode')];

    for (const skill of skills.filter(isLoaded)) {
      const rule = decidingRule(settings.rules, skill.name);
      if (invalid) narrow(skill, 'skipped', doesNotStart(AGENT, invalid));
      else if (rule?.action === 'deny')
        narrow(skill, 'off', switchedOff(`the permission "${rule.pattern}": "deny"`, rule.file));
    }
    const listing = [...groupBy(skills.filter(isLoaded), ({ name }) => name).values()].flatMap(settleName);
    return { skills, listing, budget: null, searched: pathsOf(roots), problems };
  },
};

interface OpencodeRoot extends Root {
  sharedAs: string | undefined;
}

function rootsOf(open: Open, machine: Machine, { project }: Scenario, settings: OpencodeSettings): OpencodeRoot[] {
  const usual = [
    ...projectRoots(opencodeFolders.project, directoriesOf(open, project)),
    ...personalRoots(opencodeFolders.personal(machine), machine.home),
  ];
  const extra = personalRoots(
    settings.extraFolders.map((path) => expandHome(path, machine.home)),
    project ?? machine.home,
  );
  return [
    ...distinctRoots(usual).map((root) => ({
      ...root,
      sharedAs: /\/(\.claude|\.agents)\/skills$/.exec(root.path)?.[1],
    })),
    ...extra.map((root) => ({ ...root, sharedAs: undefined })),
  ];
}

function droppedFolder({ sharedAs }: OpencodeRoot, { env }: Machine): AgentReason | undefined {
  const variable = DROPPED_BY[sharedAs ?? '']?.find((name) => /^(1|true)$/i.test(env[name] ?? ''));
  if (!variable) return undefined;
  const cause = `OpenCode does not read ${sharedAs} folders while ${variable} is set.`;
  return { code: 'folder-off', cause, next: 'Unset that variable, or link the skill into a folder of OpenCode.' };
}

/** An own skill replaces a bundled one. Between own skills it is a race. Returns the name's entry in the list, if any. */
function settleName(copies: [AgentSkill, ...AgentSkill[]]): { name: string; text: string }[] {
  const [first] = copies;
  const last = copies.at(-1);
  if (copies.length > 1 && last?.scope === 'bundled') narrow(last, 'shadowed', shadowedBy(AGENT, first));
  const rivals = copies.filter(isLoaded);
  const { name } = first;
  if (rivals.length === 1) return isListed(first) ? [{ name, text: skillElement(first, first.file ?? 'bundled') }] : [];

  const cause = `OpenCode finds ${rivals.length} skills of this name and loads one. Which one changes from run to run.`;
  for (const skill of rivals) {
    skill.race = true;
    skill.reasons.push({ code: 'race', cause, next: 'Keep one copy and link the rest to it, or rename the others.' });
  }
  const unknown = { ...first, description: `(that of any one of ${rivals.length} copies)` };
  return rivals.some(isListed) ? [{ name, text: skillElement(unknown, '(varies from run to run)') }] : [];
}
