import { recordOf, textsIn } from '../../../base/json.ts';
import type { LayerFile } from './layers.ts';
import type { PlainKey } from './settings-file.ts';

/** What settings say about which models may run, and about the ids that stand for them. */
export interface ModelRules {
  /** Undefined when every model is allowed. */
  available: string[] | undefined;
  isManagedList: boolean;
  /** Whether `available` also binds the default model. */
  isEnforced: boolean;
  /** Whether any file asks for that. Even without effect on the list, it stops variables from choosing the default. */
  asksToEnforce: boolean;
  /** Whether an entry of `available` names one version, and not all that start with it. */
  isExact: boolean;
  denied: string[];
  /** From a model's id to the id that is sent for it, such as an ARN. */
  overrides: Record<string, unknown>;
  /** Those from the files that may enforce `available`. */
  enforcedOverrides: Record<string, unknown>;
  /** Those that count when a model is looked up in `available`. A managed list trusts only managed ones. */
  listOverrides: Record<string, unknown>;
}

export function modelRulesOf(layers: LayerFile[]): ModelRules {
  const managed = layers.filter(({ layer, values }) => layer === 'managed' && values.keys.length > 0);
  const valuesIn = (among: LayerFile[], key: PlainKey): unknown[] =>
    among.map(({ values }) => values.plain[key]).filter((value) => value !== undefined);
  const overridesIn = (among: LayerFile[]): Record<string, unknown> =>
    Object.assign({}, ...valuesIn(among, 'modelOverrides').map(recordOf));
  const isManagedList = valuesIn(managed, 'availableModels').length > 0;
  const lists = valuesIn(isManagedList ? managed : layers, 'availableModels');
  // Once there is any managed setting, only a managed list can be enforced, and only by a managed file.
  const enforcers = managed.length === 0 ? layers : isManagedList ? managed : [];
  // A wrong value counts as the stricter one, which is `exact`.
  const match = valuesIn(managed, 'availableModelsMatch').at(-1) ?? 'prefix';
  return {
    available: lists.length > 0 ? lists.flatMap(textsIn) : undefined,
    isManagedList,
    isEnforced: valuesIn(enforcers, 'enforceAvailableModels').at(-1) === true,
    asksToEnforce: valuesIn(layers, 'enforceAvailableModels').at(-1) === true,
    isExact: isManagedList && lists.flat().length > 0 && match !== 'prefix',
    denied: valuesIn(managed, 'deniedModels').flatMap(textsIn),
    overrides: overridesIn(layers),
    enforcedOverrides: overridesIn(enforcers),
    listOverrides: overridesIn(isManagedList ? managed : layers),
  };
}
