import type { Open } from '../../base/entry.ts';
import { recordOf, textsIn } from '../../base/json.ts';
import type { Machine } from '../../model/machine.ts';
import type { AgentReason } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { compareUnits } from '../shared/search.ts';
import { jsonSettings, readSettings } from '../shared/settings-file.ts';
import { extensionsFolder } from './folders.ts';

export interface Extension {
  skillsFolder: string;
  /** Why it is off in this project, if it is. */
  off: AgentReason | undefined;
}

const MANIFEST = jsonSettings(({ name }) => String(name), { refuses: [] });

/** Each extension's rules: a folder, with `!` before it for off, and `*` after it to cover all below. */
const ENABLEMENT = jsonSettings(
  (all) => new Map(Object.entries(all).map(([name, value]) => [name, textsIn(recordOf(value).overrides)])),
  { refuses: [] },
);

function covers(rule: string, directory: string): boolean {
  const path = rule.replace(/^!/, '');
  return path.endsWith('*') ? `${directory}/`.startsWith(path.slice(0, -1)) : `${directory}/` === path;
}

/** The installed extensions, strongest first. The last rule that covers the directory decides. */
export function extensionsOf(open: Open, machine: Machine, directory: string, problems: Problem[]): Extension[] {
  const top = open(extensionsFolder(machine));
  const file = top.child('extension-enablement.json');
  const rules = readSettings(file, ENABLEMENT, problems);
  return (top.list().value ?? [])
    .filter((folder) => folder.child('gemini-extension.json').type === 'file')
    .map((folder) => {
      const name = readSettings(folder.child('gemini-extension.json'), MANIFEST, problems) ?? folder.name;
      const deciding = rules
        ?.get(name)
        ?.filter((rule) => covers(rule, directory))
        .at(-1);
      const off: AgentReason = {
        code: 'extension-off',
        cause: 'The extension that it comes with is turned off here.',
        next: 'Turn the extension on with gemini extensions enable.',
        file: file.path,
      };
      return { skillsFolder: `${folder.path}/skills`, off: deciding?.startsWith('!') ? off : undefined };
    })
    .sort((left, right) => compareUnits(right.skillsFolder, left.skillsFolder));
}
