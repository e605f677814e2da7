import {
  count,
  FACT_KINDS,
  type FileDifference,
  type PackUpdate,
  type SkillUpdate,
  type SkippedPack,
  type UpdateReport,
} from '@skillscope/core';
import { section } from './pack-preview.ts';
import { shellWord } from './shell-word.ts';
import { paint, paintLabel } from './terminal.ts';

const MAX_NAMES_SHOWN = 20;

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** What changes when a skill is chosen and what it may do comes before the diff, where it would be overlooked. */
export function updateLines({ headline, packs }: UpdateReport, skipped: SkippedPack[], typed?: string): string[] {
  const skills = packs.flatMap((pack) => pack.skills);
  const ofEach = (linesOf: (skill: SkillUpdate) => string[]): string[] =>
    skills.flatMap((skill) => {
      const lines = linesOf(skill);
      return lines.length > 0
        ? [paint(`${skill.name}${skill.isWaiting ? ', if you take theirs' : ''}`, 'bold'), ...indented(lines)]
        : [];
    });
  return [
    paint(headline),
    ...section('New rights to run things', ofEach(rightLines)),
    ...section('Changed descriptions', ofEach(descriptionLines)),
    ...section(
      'Diff',
      ofEach(({ files }) => files.flatMap(fileLines)),
    ),
    ...packs.flatMap((pack) => section(`${pack.name} (${pack.scope})`, packLines(pack, typed))),
    ...section(
      'Not updated',
      skipped.map(({ name, text, tone }) => paintLabel({ text: `${name}: ${text}`, tone })),
    ),
  ];
}

const rightLines = ({ newRights }: SkillUpdate): string[] =>
  newRights.flatMap(({ kind, total, facts }) => [
    FACT_KINDS[kind].title,
    ...facts.map(({ label, text, marks }) =>
      [
        paint(`  - ${label ? `${label}: ` : ''}${text}`, 'yellow'),
        ...marks.map((mark) => paintLabel({ ...mark, text: `[${mark.text}]` })),
      ].join('  '),
    ),
    ...(total > facts.length ? [`  and ${count(total - facts.length)} more`] : []),
  ]);

const descriptionLines = ({ description }: SkillUpdate): string[] =>
  description ? [diffLine(`-${description.before}`), diffLine(`+${description.after}`)] : [];

export const fileLines = ({ path, change, note, lines }: FileDifference): string[] => [
  paint(`${path} (${change}${note ? `, ${note}` : ''})`, 'cyan'),
  ...indented(lines.map(diffLine)),
];

export const diffLine = (line: string): string =>
  paint(line.replaceAll('\t', '  '), line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim');

function packLines({ source, scope, notes, skills, newSkills }: PackUpdate, typed: string | undefined): string[] {
  const changed = skills.filter(({ outcome }) => outcome !== 'up-to-date');
  const update = `skillscope update${typed === undefined ? '' : ` ${shellWord(typed)}`}`;
  const choiceLines = (name: string): string[] => [
    `To keep yours and skip this version: ${update} --keep-mine ${shellWord(name)}`,
    `To take theirs and archive yours: ${update} --take-theirs ${shellWord(name)}`,
  ];
  const names = newSkills.slice(0, MAX_NAMES_SHOWN).map(({ name }) => name);
  const more = newSkills.length > names.length ? ` and ${count(newSkills.length - names.length)} more` : '';
  const add = (name: string): string =>
    `skillscope add ${shellWord(source)} --scope ${scope === 'personal' ? 'user' : scope} --skill ${shellWord(name)}`;
  return [
    ...notes.map((note) => paint(note)),
    ...changed.flatMap(({ name, label, reasons, isWaiting }) => [
      `${paint(name)}  ${paintLabel(label)}`,
      ...indented([...reasons, ...(isWaiting ? choiceLines(name) : [])].map((line) => paint(line))),
    ]),
    ...(changed.length < skills.length ? [paint(`${count(skills.length - changed.length)} up to date`, 'dim')] : []),
    ...(names[0] === undefined
      ? []
      : [
          paint(`In the source, and not installed: ${names.join(', ')}${more}`),
          paint(`  To add one: ${add(names[0])}`),
        ]),
  ];
}

export const updateJson = ({ headline, packs }: UpdateReport, skipped: SkippedPack[]): object => ({
  headline,
  packs: packs.map(({ fetched: _, skills, ...pack }) => ({
    ...pack,
    skills: skills.map(({ name, file, outcome, reasons, description, newRights, files }) => ({
      name,
      file,
      outcome,
      reasons,
      description,
      newRights: newRights.flatMap(({ kind, facts }) =>
        facts.map(({ label = null, text, marks }) => ({ kind, label, text, marks: marks.map((mark) => mark.text) })),
      ),
      files,
    })),
  })),
  skipped: skipped.map(({ name, text, tone }) => ({ name, message: text, failed: tone === 'bad' })),
});
