import path from 'node:path';
import { isWithin } from '@skillscope/core';
import { openUncached } from '../files/file-cache.ts';
import { absolutePath, IS_WINDOWS } from '../files/system-paths.ts';

type Environment = Record<string, string | undefined>;

export interface Search {
  /** A real path, as is `home`. */
  project: string;
  home: string;
  env: Environment;
}

const isNamed = (key: string, name: string): boolean => (IS_WINDOWS ? key.toUpperCase() : key) === name;
const variable = (env: Environment, name: string): string | undefined =>
  Object.entries(env).find(([key]) => isNamed(key, name))?.[1];

/**
 * Finds a program on the PATH, without the folders whose content a project decides. The environment that comes with it
 * keeps a launcher script from finding its `node` in those folders.
 */
export async function findProgram(
  name: string,
  { project, home, env }: Search,
): Promise<{ file: string; env: Environment } | undefined> {
  // npx puts the project's node_modules/.bin on the PATH. The home directory is where programs are installed.
  const isProjects = (folder: string): boolean =>
    !isWithin(project, home) && isWithin(project, openUncached(absolutePath(folder)).real);
  const folders = (variable(env, 'PATH') ?? '')
    .split(path.delimiter)
    .map((folder) => (IS_WINDOWS ? folder.replaceAll('"', '') : folder))
    .filter((folder) => path.isAbsolute(folder) && !isProjects(folder));

  const { default: which } = await import('which');
  for (const folder of folders) {
    // Given a bare name, `which` would try the working directory first on Windows.
    const file = which.sync(path.join(folder, name), { nothrow: true, pathExt: '.EXE;.CMD;.BAT' });
    if (!file) continue;
    const others = Object.fromEntries(Object.entries(env).filter(([key]) => !isNamed(key, 'PATH')));
    const forCmd = IS_WINDOWS && { NoDefaultCurrentDirectoryInExePath: '1' };
    return { file, env: { ...others, ...forCmd, PATH: folders.join(path.delimiter) } };
  }
  return undefined;
}

export const findClaude = (search: Search): ReturnType<typeof findProgram> => findProgram('claude', search);
