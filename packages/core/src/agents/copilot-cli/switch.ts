import { findRepository } from '../../base/repository.ts';
import type { AgentSwitch } from '../../model/switches.ts';
import { waysInList } from '../switching/disabled-list.ts';
import { copilotHome } from './folders.ts';

export const copilotSwitch: AgentSwitch = {
  filesOf(open, machine, layer, { project }) {
    if (layer === 'user') return [{ path: `${copilotHome(machine)}/settings.json`, isPersonal: true }];
    const root = findRepository(open, project)?.root ?? project;
    return [{ path: `${root}/.github/copilot/settings${layer === 'local' ? '.local' : ''}.json`, isPersonal: false }];
  },
  waysToSwitch: (request) => waysInList(request, (key) => key === request.name),
  trustStep:
    'Copilot CLI reads the settings of a project only once you trust its folder, and only in a git repository.',
};
