// Finds the smallest edits that switch skills in another agent, by trying each on the files as they would be.
import { gitExcludeOf } from '../../agents/claude-code/settings/set-keys.ts';
import { codexSwitch } from '../../agents/codex/switch.ts';
import { copilotSwitch } from '../../agents/copilot-cli/switch.ts';
import { geminiSwitch } from '../../agents/gemini-cli/switch.ts';
import { opencodeSwitch } from '../../agents/opencode/switch.ts';
import { isLoaded } from '../../agents/shared/skills.ts';
import { switchesIn } from '../../agents/switching/edit-switches.ts';
import { groupBy } from '../../base/collections.ts';
import { baseName, resolvePath } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import type { SetSwitches } from '../../model/change.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import type { WritableLayer } from '../../model/states.ts';
import type { AgentSwitch, SettingsPath, SwitchableId, SwitchEdit } from '../../model/switches.ts';
import { assertMayWrite } from '../guard.ts';
import type { Planner } from '../planner.ts';
import { storedText } from '../write-text.ts';
import { forecastAfter } from './forecast.ts';

export const AGENT_SWITCHES: Record<SwitchableId, AgentSwitch> = {
  codex: codexSwitch,
  gemini: geminiSwitch,
  copilot: copilotSwitch,
  opencode: opencodeSwitch,
};

export interface Wanted {
  agent: SwitchableId;
  names: string[];
  isOn: boolean;
  layer: WritableLayer;
}

export interface Found {
  operations: SetSwitches[];
  /** The names that do not get the state in this project. */
  failed: string[];
  /** Why this layer cannot be used at all. */
  obstacle?: string;
}

type Attempt = { file: string; edit: SwitchEdit }[];

export function findEdits(planner: Planner, wanted: Wanted, skills: AgentSkill[]): Found {
  const { agent, names, isOn, layer } = wanted;
  const { machine, project, repository } = planner.inventory.snapshot;
  if (layer !== 'user' && project === null) throw new Refusal('Open a project first, or save for "Everywhere".');
  const byName = groupBy(skills, ({ name }) => name);
  const here = { project: project ?? machine.home, copies: names.flatMap((name) => byName.get(name) ?? []) };
  const paths = AGENT_SWITCHES[agent].filesOf(planner.open, machine, layer, here);
  if (typeof paths === 'string') return { operations: [], failed: names, obstacle: paths };

  const files = paths.map((place) => {
    const entry = planner.open(resolvePath(here.project, place.path));
    return { ...place, file: entry.real, entries: switchesIn({ agent, file: entry.path }, storedText(entry) ?? '') };
  });
  const attemptsFor = (name: string): Attempt[] => {
    const copies = (byName.get(name) ?? []).flatMap(({ real }) => real ?? []);
    const ways = files.map(({ path, file, entries }) =>
      AGENT_SWITCHES[agent]
        .waysToSwitch({ open: planner.open, machine, file: path, entries, name, copies, isOn, layer })
        .map((edits) => edits.filter(isChange).map((edit) => ({ file, edit }))),
    );
    // To turn a skill on, the first way removes what turns it off, and every file of the layer needs that.
    return isOn ? [ways.flatMap(([first = []]) => first), ...ways.flatMap((it) => it.slice(1))] : ways.flat();
  };
  const operationsOf = (attempts: Attempt[]): SetSwitches[] =>
    [...groupBy(attempts.flat(), ({ file }) => file)].map(([file, group]) => {
      const gitExclude = baseName(file) === 'settings.local.json' && gitExcludeOf(repository, file);
      const edits = [...new Map(group.map(({ edit }) => [edit.key, edit])).values()];
      const isOfProject = files.some((place) => place.file === file && !place.isPersonal);
      return {
        type: 'set-switches',
        agent,
        file,
        edits,
        ...(isOfProject && { project: here.project }),
        ...(gitExclude && { gitExclude }),
      };
    });

  const attempts = new Map(names.map((name) => [name, attemptsFor(name)]));
  const chosen = new Map<string, Attempt>();
  let failed = names;
  for (let turn = 0; failed.some((name) => attempts.get(name)?.[turn]); turn++) {
    for (const name of failed) chosen.set(name, attempts.get(name)?.[turn] ?? []);
    const after = forecastAfter(planner, operationsOf([...chosen.values()]))(agent);
    const wrong = new Set(after.filter((it) => (isOn ? it.status === 'off' : isLoaded(it))).map(({ name }) => name));
    failed = failed.filter((name) => wrong.has(name));
  }
  // Where two layers turn a skill off, neither alone would help, so this layer's entry goes all the same.
  for (const name of failed) chosen.set(name, (isOn && attempts.get(name)?.[0]) || []);

  const operations = operationsOf([...chosen.values()]);
  for (const place of files) if (operations.some(({ file }) => file === place.file)) assertMayEdit(planner, place);
  const [before, after] = [[], operations].map((made) =>
    AGENT_SWITCHES[agent].rulesForOthers?.(planner.openAfter(made), machine, project, names).join('\n'),
  );
  if (before === after) return { operations, failed };
  return {
    operations: [],
    failed: names,
    obstacle: 'An entry in this layer would also change what another layer says of other skills.',
  };
}

const isChange = ({ from, to, wasBefore }: SwitchEdit): boolean => from !== to || wasBefore !== undefined;

function assertMayEdit(planner: Planner, { path, file: real, isPersonal }: SettingsPath & { file: string }): void {
  assertMayWrite(planner, { path, real, isPersonal });
  if (!isPersonal && baseName(real) !== baseName(path) && planner.confirmedPath !== real)
    throw new Refusal(`${path} leads through a link to ${real}, which is another kind of file.`, 'refused', real);
}
