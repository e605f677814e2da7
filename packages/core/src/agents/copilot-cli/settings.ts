import type { Open } from '../../base/entry.ts';
import { textsIn } from '../../base/json.ts';
import { isAbsolute, isWithin, joinPath, resolvePath } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { Problem } from '../../model/problems.ts';
import { upToMarker } from '../shared/roots.ts';
import { jsonSettings, readSettings } from '../shared/settings-file.ts';
import { copilotHome } from './folders.ts';

export interface CopilotSettings {
  isTrusted: boolean;
  /** The user's file, then the project's two if they count. */
  layers: { file: string; disabled: string[] }[];
  extraFolders: string[];
}

const SETTINGS = jsonSettings(
  (all) => ({ disabled: textsIn(all.disabledSkills), folders: textsIn(all.skillDirectories) }),
  { allowTrailingComma: true },
);

const CONFIG = jsonSettings((all) => textsIn(all.trustedFolders), { allowTrailingComma: true });

export function readCopilotSettings(
  open: Open,
  machine: Machine,
  project: string | null,
  problems: Problem[],
): CopilotSettings {
  const layerOf = (file: string) => {
    const keys = readSettings(open(file), SETTINGS, problems);
    return keys ? [{ file, ...keys }] : [];
  };
  const layers = layerOf(`${copilotHome(machine)}/settings.json`);
  const extraFolders = layers.flatMap(({ folders }) => folders.filter(isAbsolute));
  if (project === null) return { isTrusted: false, layers, extraFolders };

  const trusted = readSettings(open(`${copilotHome(machine)}/config.json`), CONFIG, problems) ?? [];
  const isTrusted = trusted.some(
    (path) => isAbsolute(path) && isWithin(open(resolvePath(project, path)).real, project),
  );
  const folder = joinPath(upToMarker(open, project)?.at(-1) ?? project, '.github/copilot');
  if (isTrusted) layers.push(...layerOf(`${folder}/settings.json`), ...layerOf(`${folder}/settings.local.json`));
  return { isTrusted, layers, extraFolders };
}
