import type { Open } from '../../../base/entry.ts';
import { isWithin } from '../../../base/paths.ts';
import { fetchCommand, unfetchedSubmodules } from '../../../base/submodules.ts';
import type { Problem } from '../../../model/problems.ts';
import type { SkillFile } from '../folders/skill-file.ts';
import type { Snapshot } from './snapshot.ts';

/** Names the cause where a folder is empty, or a link leads nowhere, because a submodule of the project is not fetched. */
export function withUnfetchedSubmodules(open: Open, snapshot: Snapshot): Snapshot {
  const { repository, skills, commands, searched, problems } = snapshot;
  const submodules = repository ? unfetchedSubmodules(open(repository.root)) : [];
  if (!repository || submodules.length === 0) return snapshot;
  const holderOf = (real: string): string | undefined => submodules.find((folder) => isWithin(folder.real, real))?.path;
  const withCause = (file: SkillFile): SkillFile => {
    const submodule = holderOf(file.real);
    return submodule ? { ...file, fault: { code: 'in-submodule', submodule, checkout: repository.root } } : file;
  };
  const folders = searched.map((path) => open(path).real);
  const empty = submodules
    .filter(({ real }) => folders.some((folder) => isWithin(real, folder) || isWithin(folder, real)))
    .map(({ path }): Problem => {
      const message = `It is a git submodule that was not fetched, so its skills and commands are absent. Run ${fetchCommand(repository.root)}.`;
      return { severity: 'error', file: path, message, isUnreadable: true };
    });
  // Such a link is right as it is, so the advice to change it goes.
  const others = problems.filter(({ file, isUnreadable }) => !isUnreadable || !holderOf(open(file).real));
  return {
    ...snapshot,
    skills: skills.map(withCause),
    commands: commands.map(withCause),
    problems: [...others, ...empty],
  };
}
