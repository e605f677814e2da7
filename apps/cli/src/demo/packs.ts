import { createHash } from 'node:crypto';
import { contentHash } from '@skillscope/core';
import { SKILL_FILES } from './skills.ts';

/** A lock entry's source, and the skills that it installed. `changelog` is not on disk. */
const LOCKED = {
  'example/dev-skills': ['brainstorm', 'debug-tests', 'explain-error', 'tdd-guard', 'changelog'],
  'example/office-skills': ['diagram', 'spreadsheet', 'translate'],
};
const EDITED = 'brainstorm';

function hashOf(name: string): string {
  const folder = `.claude/skills/${name}/`;
  const files = Object.entries(SKILL_FILES)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, text]) => [path.slice(folder.length), Buffer.from(name === EDITED ? text.trim() : text)] as const);
  return contentHash(createHash, new Map(files));
}

/** What makes packs of some of the demo's skills, by path from its home. */
export function packFiles(): Record<string, string> {
  const time = '2026-01-15T09:00:00.000Z';
  const entries = Object.entries(LOCKED).flatMap(([source, names]) =>
    names.map((name) => [
      name,
      {
        source,
        sourceType: 'github',
        sourceUrl: `https://github.com/${source}.git`,
        ref: 'main',
        skillPath: `skills/${name}/SKILL.md`,
        skillFolderHash: hashOf(name),
        installedAt: time,
        updatedAt: time,
      },
    ]),
  );
  const lock = { version: 3, skills: Object.fromEntries(entries) };
  return { '.agents/.skill-lock.json': `${JSON.stringify(lock, null, 2)}\n` };
}
