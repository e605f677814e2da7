import { baseName, parentOf } from '../../files/paths.ts';
import { spotsOfReasons } from '../reason-spots.ts';
import type { Rule } from '../rule.ts';

export const notLoaded: Rule = {
  id: 'not-loaded',
  severity: 'error',
  title: 'It does not load',
  explanation: 'Claude Code passes the file over without a word, because of its place, its name or its size.',
  inSkill: (skill) =>
    spotsOfReasons(skill, [
      'unreadable',
      'flat-file',
      'category-folder',
      'in-trash',
      'other-agent',
      'wrong-file-name',
      'wrong-extension',
      'refused-name',
      'reserved-name',
      'ambiguous-prefix',
      'guarded-name',
      'colon-in-name',
      'front-matter-too-long',
      'plugin-link',
    ]),
  remedy({ subject }, { file }) {
    const stem = file.slice(0, -'.md'.length);
    if (!/\.md$/i.test(file)) return undefined;
    if (subject === 'wrong-extension') return { label: 'End its name in .md', moveTo: `${stem}.md` };
    if (subject === 'wrong-file-name')
      return { label: 'Rename the file to SKILL.md', moveTo: `${parentOf(file)}/SKILL.md` };
    if (subject === 'flat-file' && baseName(stem).toLowerCase() !== 'skill')
      return { label: 'Give it a folder', moveTo: `${stem}/SKILL.md` };
    const skills = /^.*?\/\.claude\/skills(?=\/)/.exec(file)?.[0];
    if (subject !== 'category-folder' || !skills) return undefined;
    return {
      label: 'Move it out of its category folder',
      moveTo: `${skills}/${baseName(parentOf(file))}`,
      isWholeFolder: true,
    };
  },
};
