import { isLoaded } from '../../agents/shared/skills.ts';
import { baseName, isWithin, parentOf } from '../../base/paths.ts';
import { AGENT_LABELS, type AgentId } from '../../model/agent-ids.ts';
import { type Change, NoEffect, type Note } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { locationOf } from '../guard.ts';
import type { Planner } from '../planner.ts';
import { directoryOf } from '../skills/path-bases.ts';
import { andList, RESTART_OTHERS } from './effects.ts';
import { findLinks } from './find-links.ts';
import { forecastAfter, othersInUse, titleOf } from './forecast.ts';
import { sightingsOf } from './row-skill.ts';

export function planShare(planner: Planner, { file: real, agents: given }: IntentOf<'share'>): Change {
  const { open, inventory } = planner;
  const { project, repository, machine } = inventory.snapshot;
  const agents = [...new Set(given)];
  const sightings = sightingsOf(planner, forecastAfter(planner, []), real);
  const root = repository && !isWithin(repository.root, machine.home) ? repository.root : project;
  const isInProject = root !== null && isWithin(root, real);
  const seen = sightings.find(({ scope }) => scope === (isInProject ? 'project' : 'personal')) ?? sightings[0];
  const path = parentOf(seen.file);
  const name = baseName(path);
  const isOfProject = seen.scope === 'project' && project !== null;
  // A project's link to a folder outside it is the one place that knows the way there.
  const target =
    isOfProject && !isInProject && open(path).real === parentOf(real) ? locationOf(open, path) : parentOf(real);
  const directories = isOfProject ? [...new Set([directoryOf(seen.file) ?? project, project])] : null;

  const { links, notes, unserved } = findLinks(planner, {
    skills: [{ name, real, target }],
    agents,
    directories,
    earlier: [],
  });
  if (links.length === 0 && notes.length > 0) throw new NoEffect(notes);

  const after = forecastAfter(planner, links);
  const copiesOf = (agent: AgentId) => after(agent).filter((skill) => skill.real === real);
  const loading = ['claude' as const, ...othersInUse(open, inventory, agents)].filter((id) =>
    copiesOf(id).some(isLoaded),
  );
  const off = agents.flatMap((agent) =>
    copiesOf(agent)
      .filter(({ status }) => status === 'off')
      .map((it) => offNote(agent, it.name)),
  );
  const served = agents.filter((agent) => !unserved.includes(agent));
  return {
    summary: `Share ${name} with ${andList(served.map((agent) => AGENT_LABELS[agent]))}`,
    operations: links,
    notes: [
      ...(loading.length > 0
        ? [
            {
              text: `${links.length > 0 ? `Afterwards ${name}` : `${name} already`} loads in ${andList(loading.map(titleOf))}.`,
              isOutcome: true,
            },
          ]
        : []),
      ...notes,
      ...off,
    ],
    reload: RESTART_OTHERS,
    agents,
  };
}

function offNote(agent: AgentId, name: string): Note {
  const text = `${name} is turned off in the settings of ${AGENT_LABELS[agent]}.`;
  if (agent === 'claude') return { text };
  const intent: IntentOf<'set-agent-state'> = {
    type: 'set-agent-state',
    agent,
    names: [name],
    isOn: true,
    scope: 'personal',
  };
  return { text, offer: { label: 'Turn it on', intent } };
}
