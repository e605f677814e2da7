import { expandHome, parentOf, resolvePath } from '../../base/paths.ts';
import type { AgentSwitch, SwitchEdit, SwitchRequest } from '../../model/switches.ts';
import { selectorOf } from '../switching/skills-config.ts';
import { codexConfigFile } from './settings.ts';

/** The keys that select this copy by its file, which may be spelt in several ways. */
const pathKeysOf = ({ open, machine, file, entries }: SwitchRequest, real: string): string[] =>
  [...entries.keys()].filter((key) => {
    const [, path] = /^path = (.*)$/s.exec(key) ?? [];
    return path && open(resolvePath(parentOf(file), expandHome(JSON.parse(path), machine.home))).real === real;
  });

export const codexSwitch: AgentSwitch = {
  filesOf(_open, machine, layer, { copies }) {
    const config = codexConfigFile(machine);
    // The user's file can select a copy by its path, which for a project's own skill comes to the same.
    if (layer === 'user' || copies.every(({ scope }) => scope === 'project'))
      return [{ path: config, isPersonal: true }];
    return "Codex ignores a project's settings for skills, so a personal skill can only be switched everywhere.";
  },

  waysToSwitch(request) {
    const { entries, name, copies, isOn, layer } = request;
    const set = (keys: string[], to: boolean | undefined): SwitchEdit[] =>
      keys.map((key) => ({ key, from: entries.get(key), to }));
    const byPath = copies.flatMap((real) => pathKeysOf(request, real));
    const wanted =
      layer === 'user'
        ? [selectorOf('name', name)]
        : copies.map((real) => pathKeysOf(request, real).at(-1) ?? selectorOf('path', real));
    const all = [...new Set([...wanted, ...byPath])];
    if (!isOn) return [set(all, false)];
    const disabling = all.filter((key) => entries.get(key) === false);
    return [set(disabling, undefined), set(all, true)];
  },
};
