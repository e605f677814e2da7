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

const skillKeys = (all: Record<string, unknown>) => ({
  disabled: textsIn(all.disabledSkills),
  folders: textsIn(all.skillDirectories),
});

const SETTINGS = jsonSettings(skillKeys, { refuses: [] });
const PROJECT_SETTINGS = jsonSettings(skillKeys, { refuses: ['comment', 'trailing-comma'] });
const CONFIG = jsonSettings((all) => textsIn(all.trustedFolders), { refuses: [] });

export function readCopilotSettings(
  open: Open,
  machine: Machine,
  project: string | null,
  problems: Problem[],
): CopilotSettings {
  const layerOf = (file: string, format = PROJECT_SETTINGS) => {
    const keys = readSettings(open(file), format, problems);
    return keys ? [{ file, ...keys }] : [];
  };
  const layers = layerOf(`${copilotHome(machine)}/settings.json`, SETTINGS);
  const extraFolders = layers.flatMap(({ folders }) => folders.filter(isAbsolute));
  if (project === null) return { isTrusted: false, layers, extraFolders };

  const trusted = readSettings(open(`${copilotHome(machine)}/config.json`), CONFIG, problems) ?? [];
  const isTrusted = trusted.some(
    (path) => isAbsolute(path) && isWithin(open(resolvePath(project, path)).real, project),
  );
  const repository = upToMarker(open, project)?.at(-1);
  if (isTrusted && repository)
    for (const name of ['settings.json', 'settings.local.json'])
      layers.push(...layerOf(joinPath(repository, `.github/copilot/${name}`)));
  return { isTrusted, layers, extraFolders };
}
