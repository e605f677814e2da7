import type { Open } from '../../base/entry.ts';
import { recordOf, textsIn } from '../../base/json.ts';
import { isWithin, joinPath, parentOf, resolvePath } from '../../base/paths.ts';
import type { Machine } from '../../model/machine.ts';
import type { Problem } from '../../model/problems.ts';
import { jsonSettings, readSettings } from '../shared/settings-file.ts';
import { geminiHome } from './folders.ts';

export interface GeminiSettings {
  isTrusted: boolean;
  /** The user's file, then the project's if it counts. */
  layers: { file: string; disabled: string[]; enabled: unknown }[];
}

const SETTINGS = jsonSettings(
  ({ skills, security }) => ({
    disabled: textsIn(recordOf(skills).disabled),
    enabled: recordOf(skills).enabled,
    checksTrust: recordOf(recordOf(security).folderTrust).enabled !== false,
  }),
  { refuses: ['trailing-comma', 'byte-order-mark', 'empty'] },
);

const TRUST_LEVELS: unknown[] = ['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST'];

const TRUSTED_FOLDERS = jsonSettings((all) => Object.entries(all).filter(([, level]) => TRUST_LEVELS.includes(level)), {
  refuses: ['trailing-comma'],
});

export const trustFile = (machine: Machine): string => `${geminiHome(machine)}/trustedFolders.json`;

export function readGeminiSettings(
  open: Open,
  machine: Machine,
  project: string | null,
  problems: Problem[],
): GeminiSettings {
  const layerOf = (file: string) => {
    const keys = readSettings(open(file), SETTINGS, problems);
    return keys ? [{ file, ...keys }] : [];
  };
  const userFile = `${geminiHome(machine)}/settings.json`;
  const layers = layerOf(userFile);
  if (project === null) return { isTrusted: false, layers };

  const trustsAll = machine.env.GEMINI_CLI_TRUST_WORKSPACE === 'true' || layers[0]?.checksTrust === false;
  const isTrusted = trustsAll || isTrustedFolder(open, machine, project, problems);
  const projectFile = joinPath(project, '.gemini/settings.json');
  if (isTrusted && open(projectFile).real !== open(userFile).real) layers.push(...layerOf(projectFile));
  return { isTrusted, layers };
}

/** The rule with the longest path decides. */
function isTrustedFolder(open: Open, machine: Machine, project: string, problems: Problem[]): boolean {
  const [nearest] = (readSettings(open(trustFile(machine)), TRUSTED_FOLDERS, problems) ?? [])
    .map(([path, level]) => ({ path: resolvePath(project, path), level }))
    .filter(({ path, level }) => isWithin(open(level === 'TRUST_PARENT' ? parentOf(path) : path).real, project))
    .sort((left, right) => right.path.length - left.path.length);
  return nearest !== undefined && nearest.level !== 'DO_NOT_TRUST';
}
