import { isLoaded } from '../../../agents/shared/skills.ts';
import { baseName, parentOf } from '../../../base/paths.ts';
import type { Skill } from '../../../model/inventory.ts';
import { findReason, type Reason } from '../../../model/reasons.ts';
import { agentTitle } from '../../../reports/agents/statuses.ts';
import { explain } from '../../../reports/explain.ts';
import { type Sighting, sightingsOf } from '../agent-files.ts';
import type { Rule, Setup, Violation } from '../rule.ts';
import { pluginsLostWith, pluginsNotLoaded } from './plugins.ts';
import { skillFromData } from './skill-from-data.ts';

/** Converts a skill's reasons to violations, for rules that only report them. The subject is the reason's code. */
export const violationsOfReasons = ({ reasons }: Skill, codes: Reason['code'][]): Violation[] =>
  reasons
    .filter(({ code }) => codes.includes(code))
    .map((reason) => {
      const { cause, next, line } = explain(reason);
      return { line, message: next ? `${cause} ${next}` : cause, subject: reason.code };
    });

const NOT_LOADING: Reason['code'][] = [
  'unreadable',
  'in-submodule',
  'flat-file',
  'category-folder',
  'in-trash',
  'other-agent',
  'wrong-file-name',
  'wrong-extension',
  'refused-name',
  'reserved-name',
  'ambiguous-prefix',
  'guarded-name',
  'colon-in-name',
  'front-matter-too-long',
  'plugin-link',
  'plugin-link-broken',
  'wrapped-skill',
];

/**
 * The other agents that can use a file which Claude Code passes over. One that is only asked about counts for
 * `.agents/skills`, which is its own folder.
 */
function servedAgents({ file, status, reasons }: Skill & { file: string }, setup: Setup): Sighting[] {
  if (status !== 'not-loaded') return [];
  const isShared = findReason(reasons, 'other-agent') !== undefined;
  return sightingsOf(file, setup).filter(
    ({ agent, skill }) => skill.status !== 'skipped' && (agent.isFound || isShared),
  );
}

export const notLoaded: Rule = {
  id: 'not-loaded',
  severity: 'error',
  title: 'It does not load',
  explanation: 'Claude Code passes the file over without a word, because of its place, its name or its size.',
  judgesUnloaded: true,
  causeOf: ({ subject }) => subject,
  inSkill: (skill, setup) => (servedAgents(skill, setup).length > 0 ? [] : violationsOfReasons(skill, NOT_LOADING)),
  fixFor({ subject }, { file }, { openUncached: open }) {
    const stem = file.slice(0, -'.md'.length);
    if (subject === 'wrong-file-name' && /\.(json|ya?ml)$/i.test(file)) {
      const text = skillFromData(open(file), open(parentOf(file)));
      return text ? { label: 'Write its SKILL.md', create: `${parentOf(file)}/SKILL.md`, text } : undefined;
    }
    if (!(subject === 'wrong-file-name' ? /\.(md|markdown|txt)$/i : /\.md$/i).test(file)) return undefined;
    if (subject === 'wrong-extension') return { label: 'End its name in .md', moveTo: `${stem}.md` };
    if (subject === 'wrong-file-name')
      return { label: 'Rename the file to SKILL.md', moveTo: `${parentOf(file)}/SKILL.md` };
    if (subject === 'flat-file' && baseName(stem).toLowerCase() !== 'skill')
      return { label: 'Give it a folder', moveTo: `${stem}/SKILL.md` };
    const skills = /^.*?\/\.claude\/skills(?=\/)/.exec(file)?.[0];
    if (subject !== 'category-folder' || !skills) return undefined;
    return {
      label: 'Move it out of its category folder',
      moveTo: `${skills}/${baseName(parentOf(file))}`,
      isWholeFolder: true,
    };
  },
};

export const notForClaude: Rule = {
  ...notLoaded,
  id: 'not-for-claude',
  severity: 'warning',
  title: 'Another agent can read it, and Claude Code does not',
  explanation:
    "It is in one of Claude Code's folders in a form that only another agent loads, or it is in .agents/skills and is off or shadowed for every agent that reads it.",
  inSkill(skill, setup) {
    const served = servedAgents(skill, setup);
    const loading = served.find((sighting) => isLoaded(sighting.skill));
    if (served.length === 0 || (loading && findReason(skill.reasons, 'other-agent'))) return [];
    const opening = loading ? `${agentTitle(loading.agent)} loads it, but Claude Code does not.` : 'No agent loads it.';
    return violationsOfReasons(skill, NOT_LOADING).map((found) => ({
      ...found,
      message: `${opening} ${found.message}`,
    }));
  },
};

export const linkAsText: Rule = {
  id: 'link-as-text',
  severity: 'error',
  title: 'Git checked a link out as text',
  explanation:
    'Where symbolic links are off, as is usual on Windows, git writes a file that holds only a path. Claude gets that path in place of the skill.',
  judgesUnloaded: true,
  inSkill: (skill) => violationsOfReasons(skill, ['link-as-text']),
};

export const brokenFile: Rule = {
  id: 'broken-file',
  severity: 'error',
  title: 'Settings or a plugin are ignored',
  explanation:
    'One fault makes Claude Code ignore a whole settings file, with its overrides and permissions, or a whole plugin.',
  inSetup({ inventory: { snapshot } }) {
    const mayRepair = (path: string): boolean =>
      snapshot.layers.some(({ file, isRepairable }) => file === path && isRepairable);
    const files = snapshot.problems
      .filter(({ severity }) => severity === 'error')
      .map(({ file, line, message }) => ({
        file,
        line,
        message: message + pluginsLostWith(snapshot, file),
        fix: mayRepair(file) ? { label: 'Repair it', intent: { type: 'repair-settings', file } as const } : undefined,
      }));
    return [...files, ...pluginsNotLoaded(snapshot)];
  },
};

export const splitWinner: Rule = {
  id: 'split-winner',
  severity: 'error',
  title: 'One name runs two different files',
  explanation:
    'The copy that wins is closed to Claude, so Claude runs the next one. The Conflicts screen has the ways out.',
  inSkill: (skill) => (skill.runsWhenCalled ? violationsOfReasons(skill, ['split-winner']) : []),
};
