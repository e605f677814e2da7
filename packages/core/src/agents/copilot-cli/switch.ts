import { findRepository } from '../../base/repository.ts';
import type { AgentSwitch } from '../../model/switches.ts';
import { waysInList } from '../switching/disabled-list.ts';

export const copilotSwitch: AgentSwitch = {
  filesOf(open, { home, env }, layer, { project }) {
    if (layer === 'user')
      return [{ path: `${env.COPILOT_HOME || `${home}/.copilot`}/settings.json`, isPersonal: true }];
    const root = findRepository(open, project)?.root ?? project;
    return [{ path: `${root}/.github/copilot/settings${layer === 'local' ? '.local' : ''}.json`, isPersonal: false }];
  },
  waysToSwitch: (request) => waysInList(request, (key) => key === request.name),
  trustStep: 'Copilot CLI reads the settings of a repository only once you trust its folder.',
};
