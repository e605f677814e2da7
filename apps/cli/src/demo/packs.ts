import { createHash } from 'node:crypto';
import { contentHash } from '@skillscope/core';
import { SKILL_FILES, skill } from './skills.ts';

/** The sources are folders in `~/packs`, so that updating and restoring work without a network. */
const PACKS = {
  'dev-skills': ['brainstorm', 'debug-tests', 'changelog'],
  'office-skills': ['diagram', 'spreadsheet', 'translate'],
};
const [EDITED, BEHIND] = ['brainstorm', 'translate'];
const MISSING = skill(
  'Add an entry to the changelog. Use when a change is ready to merge.',
  ['Say what users gain.'],
  'name: changelog',
);

/** A skill's files as they were installed. The edited one has gained its last line since. */
function filesOf(name: string): Map<string, string> {
  const folder = `.claude/skills/${name}/`;
  const files = new Map(
    Object.entries(SKILL_FILES)
      .filter(([path]) => path.startsWith(folder))
      .map(([path, text]) => [path.slice(folder.length), text]),
  );
  const text = files.get('SKILL.md') ?? MISSING;
  return files.set('SKILL.md', name === EDITED ? text.replace(/.*\n$/, '') : text);
}

/** The lock file that makes packs of some of the demo's skills, and their sources, by path from its home. */
export function packFiles(home: string): Record<string, string> {
  const time = '2026-01-15T09:00:00.000Z';
  const [skills, sources]: [Record<string, unknown>, Record<string, string>] = [{}, {}];
  for (const [pack, names] of Object.entries(PACKS)) {
    for (const name of names) {
      const files = filesOf(name);
      skills[name] = {
        source: `${home}/packs/${pack}`,
        sourceType: 'local',
        skillPath: `skills/${name}/SKILL.md`,
        skillFolderHash: contentHash(createHash, new Map([...files].map(([path, text]) => [path, Buffer.from(text)]))),
        installedAt: time,
        updatedAt: time,
      };
      for (const [path, text] of files)
        sources[`packs/${pack}/skills/${name}/${path}`] =
          name === BEHIND ? `${text}\nKeep product names as they are.\n` : text;
    }
  }
  return { ...sources, '.agents/.skill-lock.json': `${JSON.stringify({ version: 3, skills }, null, 2)}\n` };
}
