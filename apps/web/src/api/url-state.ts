import { AGENT_IDS, type AgentId, type RowQuery, SCOPES, SORT_KEYS, STATUSES } from '@skillscope/core/presentation';
import type { ScenarioQuery } from '@skillscope/server/api';
import { useNavigate, useSearch } from '@tanstack/react-router';

/** Everything that a link to the page restores. */
export interface UrlState extends ScenarioQuery, RowQuery {
  /** The id of the copy in the detail pane. */
  skill?: string | undefined;
  /** The name in the resolve pane. */
  conflict?: string | undefined;
  /** The id of the copy in the editor. */
  edit?: string | undefined;
  /** The name in the pane of the Packs screen. */
  pack?: string | undefined;
  /** The agents that have a column although they are not found on this machine. */
  agents?: AgentId[] | undefined;
  /** The row and the column of the cell in the pane of the Agents screen. */
  file?: string | undefined;
  agent?: AgentId | undefined;
  tab?: string | undefined;
  markedOnly?: boolean | undefined;
  /** Whether the "Fit to budget" pane is open. */
  fit?: boolean | undefined;
  byPlugin?: boolean | undefined;
  /** Whether the listing's bar, Usage and the planner go by pack. */
  byPack?: boolean | undefined;
  /** The name of the skill whose trial requests show. */
  tried?: string | undefined;
}

export const NO_FILTERS: UrlState = {
  search: undefined,
  scopes: undefined,
  statuses: undefined,
  packs: undefined,
  neverUsed: undefined,
  onlyTyped: undefined,
};

/** A URL can be edited by hand, so invalid values are dropped. */
export function parseUrlState(raw: Record<string, unknown>): UrlState {
  const text = (value: unknown): string | undefined => (value === undefined ? undefined : String(value));
  const flag = (value: unknown): true | undefined => value === true || undefined;
  const among = <Choice extends string>(choices: readonly Choice[], value: unknown): Choice[] | undefined => {
    const chosen = choices.filter((choice) => [value].flat().includes(choice));
    return chosen.length > 0 ? chosen : undefined;
  };
  return {
    project: text(raw.project),
    model: text(raw.model),
    touch: Array.isArray(raw.touch) ? raw.touch.map(String) : undefined,
    skill: text(raw.skill),
    conflict: text(raw.conflict),
    edit: text(raw.edit),
    pack: text(raw.pack),
    packs: raw.packs === undefined ? undefined : [raw.packs].flat().map(String),
    agents: among(AGENT_IDS, raw.agents),
    file: text(raw.file),
    agent: among(AGENT_IDS, raw.agent)?.[0],
    tab: text(raw.tab),
    search: text(raw.search) || undefined,
    scopes: among(SCOPES, raw.scopes),
    statuses: among(STATUSES, raw.statuses),
    neverUsed: flag(raw.neverUsed),
    onlyTyped: flag(raw.onlyTyped),
    sort: among(SORT_KEYS, raw.sort)?.[0],
    descending: flag(raw.descending),
    markedOnly: flag(raw.markedOnly),
    fit: flag(raw.fit),
    tried: text(raw.tried),
    byPlugin: flag(raw.byPlugin),
    byPack: flag(raw.byPack),
  };
}

export const scenarioOf = ({ project, model, touch }: UrlState): ScenarioQuery => ({ project, model, touch });

/** Builds the search of a link to another screen, which keeps the scenario but not the filters or the selection. */
export const inScenario =
  (changes: UrlState) =>
  (state: UrlState): UrlState => ({ ...scenarioOf(state), ...changes });

export const useScenario = (): ScenarioQuery => scenarioOf(useUrlState());

export const useUrlState = (): UrlState => useSearch({ from: '__root__' });

export function useSetUrlState(): (changes: UrlState) => void {
  const navigate = useNavigate();
  return (changes) =>
    void navigate({ to: '.', search: (state: UrlState) => ({ ...state, ...changes }), replace: true });
}
