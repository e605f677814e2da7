import { isWithin, pathAndParents } from '../../base/paths.ts';
import { findRepository } from '../../base/repository.ts';
import type { AgentSwitch } from '../../model/switches.ts';

const filesIn = (folder: string): string[] => [`${folder}/opencode.jsonc`, `${folder}/opencode.json`];

export const opencodeSwitch: AgentSwitch = {
  filesOf(open, { home, env }, layer, { project }) {
    if (layer === 'local') return "OpenCode has no project settings for you alone: the project's file is the team's.";
    const isPersonal = layer === 'user';
    const config = `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`;
    const root = (!isPersonal && findRepository(open, project)?.root) || project;
    const directories = pathAndParents(project).filter((directory) => isWithin(root, directory));
    const folders = isPersonal
      ? [config, `${home}/.opencode`, ...(env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : [])]
      : directories.flatMap((directory) => [directory, `${directory}/.opencode`]);
    const existing = folders.flatMap(filesIn).filter((path) => open(path).type !== 'missing');
    return [...new Set([...existing, `${isPersonal ? config : root}/opencode.json`])].map((path) => ({
      path,
      isPersonal,
    }));
  },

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
