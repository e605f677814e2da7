import type { AgentSwitch } from '../../model/switches.ts';
import { waysInList } from '../switching/disabled-list.ts';
import { geminiHome } from './folders.ts';

export const geminiSwitch: AgentSwitch = {
  filesOf(_open, machine, layer, { project }) {
    if (layer === 'local') return "Gemini CLI has no project settings for you alone: the project's file is the team's.";
    const isPersonal = layer === 'user';
    return [{ path: `${isPersonal ? geminiHome(machine) : `${project}/.gemini`}/settings.json`, isPersonal }];
  },
  waysToSwitch: (request) => waysInList(request, (key) => key.toLowerCase() === request.name.toLowerCase()),
  trustStep: 'Gemini CLI reads the settings of a project only once you trust its folder.',
};
