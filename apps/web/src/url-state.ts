import { type RowQuery, SCOPES, SORT_KEYS, STATUSES } from '@skillscope/core/presentation';
import type { ScenarioQuery } from '@skillscope/server/api';
import { useNavigate, useSearch } from '@tanstack/react-router';

export const SETTINGS_TABS = ['overrides', 'profiles', 'history', 'archive'] as const;

/** Everything that a link to the page restores. */
export interface UrlState extends ScenarioQuery, RowQuery {
  /** The id of the copy in the detail pane. */
  skill?: string | undefined;
  /** The name in the resolve pane. */
  conflict?: string | undefined;
  /** The id of the copy in the editor. */
  edit?: string | undefined;
  tab?: (typeof SETTINGS_TABS)[number] | undefined;
  markedOnly?: boolean | undefined;
  /** Whether the planner is open. */
  fit?: boolean | undefined;
  byPlugin?: boolean | undefined;
  /** On the Health screen: the trust view in place of the findings. */
  trust?: boolean | undefined;
  /** On the Conflicts screen: texts that compete in place of names. */
  overlaps?: boolean | undefined;
  /** On the Activation screen: trials in place of the estimate, and the name of the skill whose requests show. */
  trials?: boolean | undefined;
  tried?: string | undefined;
}

/** An address can be edited by hand, so whatever does not fit is dropped. */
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
    tab: among(SETTINGS_TABS, raw.tab)?.[0],
    search: text(raw.search) || undefined,
    scopes: among(SCOPES, raw.scopes),
    statuses: among(STATUSES, raw.statuses),
    neverUsed: flag(raw.neverUsed),
    onlyTyped: flag(raw.onlyTyped),
    sort: among(SORT_KEYS, raw.sort)?.[0],
    descending: flag(raw.descending),
    markedOnly: flag(raw.markedOnly),
    fit: flag(raw.fit),
    trust: flag(raw.trust),
    overlaps: flag(raw.overlaps),
    trials: flag(raw.trials),
    tried: text(raw.tried),
    byPlugin: flag(raw.byPlugin),
  };
}

export const scenarioOf = ({ project, model, touch }: UrlState): ScenarioQuery => ({ project, model, touch });

export const useUrlState = (): UrlState => useSearch({ from: '__root__' });

export function useSetUrlState(): (changes: UrlState) => void {
  const navigate = useNavigate();
  return (changes) =>
    void navigate({ to: '.', search: (state: UrlState) => ({ ...state, ...changes }), replace: true });
}
