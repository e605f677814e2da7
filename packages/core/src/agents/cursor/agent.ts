// Every rule here comes from Cursor's documentation. Where it is silent, the skill is shown as loaded, with a note.
import { groupBy } from '../../base/collections.ts';
import { textOf } from '../../base/json.ts';
import { isWithin } from '../../base/paths.ts';
import { AGENT_LABELS } from '../../model/agent-ids.ts';
import type { Machine, Scenario } from '../../model/machine.ts';
import type { AgentReason, OtherAgent } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { bundledFolder } from '../codex/folders.ts';
import { readPlainLines } from '../shared/plain-lines.ts';
import { atField, badFences, missingField, typedOnly } from '../shared/reasons.ts';
import { distinctRoots, pathsOf, personalRoots, projectRoots } from '../shared/roots.ts';
import { type Root, searchRoot } from '../shared/search.ts';
import { hasSigns } from '../shared/signs.ts';
import type { SkillText } from '../shared/skill-text.ts';
import { isListed, isLoaded, misnamed, oncePerFile, type Reading, readSkill } from '../shared/skills.ts';
import { cursorFolders } from './folders.ts';

const AGENT = AGENT_LABELS.cursor;

const undocumented = (what: string, next: string): AgentReason => ({
  code: 'undocumented',
  cause: `${what} Cursor's documentation does not say what happens then.`,
  next,
});

const BROKEN_YAML = undocumented(
  'The front matter is not valid YAML.',
  'Put values with punctuation in double quotes.',
);
const CLASH = undocumented('Another skill has the same name.', 'Keep one copy and link the rest to it.');
const OTHER_NAME = undocumented(
  "The name should equal the folder's, in lower-case letters, digits and hyphens.",
  'Give the folder and the skill one such name.',
);

export const cursor: OtherAgent = {
  id: 'cursor',
  isMeasured: false,
  isFound: (open, machine) => hasSigns(cursorFolders, open, machine),
  folders: (_open, machine, scenario) => pathsOf(rootsOf(machine, scenario)),

  inventory(open, machine, scenario) {
    const problems: Problem[] = [];
    const roots = rootsOf(machine, scenario);
    const read = roots
      .flatMap((root) => searchRoot(open, scenario, root, problems))
      .filter(({ dotFolder, file }) => !dotFolder || !isWithin(bundledFolder(machine), file.path))
      .map((found) => readSkill(found, misnamed(AGENT, found), (text) => readFrontMatter(text, found.folder.name)));
    const skills = oncePerFile(read).map(({ skill }) => skill);
    for (const copies of groupBy(skills.filter(isLoaded), ({ name }) => name).values())
      if (copies.length > 1) for (const skill of copies) skill.reasons.push(CLASH);
    const listing = skills.filter(isListed).map(({ name, description }) => ({ name, text: `${name}: ${description}` }));
    return { skills, listing, budget: null, searched: pathsOf(roots), problems };
  },
};

const rootsOf = (machine: Machine, { project }: Scenario): Root[] =>
  distinctRoots([
    ...projectRoots(cursorFolders.project, project === null ? [] : [project]),
    ...personalRoots(cursorFolders.personal(machine), machine.home),
  ]);

function readFrontMatter(text: SkillText, name: string): Reading {
  if (text.fences !== 'closed') return { name, skipped: badFences(AGENT, text) };
  const fields: Record<string, unknown> = text.yaml.fields ?? readPlainLines(text.block);
  const description = textOf(fields.description);
  if (!fields.name) return { name, skipped: missingField(AGENT, 'name') };
  if (!description) return { name, skipped: missingField(AGENT, 'description') };

  const notes = text.yaml.fault ? [BROKEN_YAML] : [];
  if (fields.name !== name || !/^[a-z\d-]+$/.test(name)) notes.push(OTHER_NAME);
  if (fields['disable-model-invocation'] === true) return { name, description, notes, hidden: typedOnly(text) };
  const key = ['paths', 'globs'].find((one) => fields[one]);
  return { name, description, notes, hidden: key ? onlyForFiles(text, key) : undefined };
}

const onlyForFiles = (text: SkillText, key: string): AgentReason => ({
  code: 'paths',
  cause: `Cursor offers it only for files that match its ${key}.`,
  next: `Remove ${key} if it should always be offered.`,
  ...atField(text, key),
});
