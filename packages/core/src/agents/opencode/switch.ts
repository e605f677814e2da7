import { isWithin } from '../../base/paths.ts';
import { findRepository } from '../../base/repository.ts';
import type { AgentSwitch } from '../../model/switches.ts';
import { opencodeHome } from './folders.ts';
import { readOpencodeSettings, settingsFiles } from './settings.ts';

export const opencodeSwitch: AgentSwitch = {
  filesOf(open, machine, layer, { project }) {
    if (layer === 'local') return "OpenCode has no project settings for you alone: the project's file is the team's.";
    const isPersonal = layer === 'user';
    const personal = settingsFiles(open, machine, null);
    const root = findRepository(open, project)?.root ?? project;
    const isOfProject = (path: string): boolean => !personal.includes(path) && isWithin(root, path);
    const all = isPersonal ? personal : settingsFiles(open, machine, project).filter(isOfProject);
    const existing = all.filter((path) => open(path).type !== 'missing');
    const usual = `${isPersonal ? opencodeHome(machine) : root}/opencode.json`;
    return [...new Set([...existing, usual])].map((path) => ({ path, isPersonal }));
  },

  // A bare action and a map of names do not merge: the later one replaces the other.
  rulesForOthers: (open, machine, project, names) =>
    readOpencodeSettings(open, machine, project, [])
      .rules.filter(({ pattern }) => !names.includes(pattern))
      .map(({ tool, pattern, action }) => `${tool} ${pattern} ${action}`),

  waysToSwitch({ entries, name: key, isOn }) {
    // Such a name would be read as a pattern, and switch other skills too.
    if (/[*?]/.test(key)) return [];
    const [from, to] = [entries.get(key), isOn ? 'allow' : 'deny'];
    const keys = [...entries.keys()];
    const wasBefore = from === undefined ? undefined : keys[keys.indexOf(key) + 1];
    return [
      ...(isOn ? [from === 'deny' ? [{ key, from }] : []] : []),
      [{ key, from, to }],
      ...(wasBefore === undefined ? [] : [[{ key, from, to, wasBefore }]]),
    ];
  },
};
