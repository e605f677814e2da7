import {
  count,
  describeClash,
  describeListingEffect,
  describeOffered,
  type OfferedSkill,
  plural,
  TRUST_CAVEAT,
  truncate,
} from '@skillscope/core';
import type { PackPreview } from '@skillscope/disk';
import { warningsOf } from '../make-change.ts';
import { findingJson, findingLines } from './findings.ts';
import { noteLines, type TerminalNote } from './offers.ts';
import { operationLines } from './operations.ts';
import { paint, quiet, type Shorten, table } from './terminal.ts';
import { itemJson, itemLines } from './trust-items.ts';

const MAX_OPERATIONS_SHOWN = 8;
const MAX_DESCRIPTION = 60;

export const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', paint(title, 'bold'), ...lines.map((line) => `  ${line}`)] : [];

export function packPreviewLines(
  preview: PackPreview,
  notes: TerminalNote[],
  short: Shorten,
  hasOwnDiff = false,
): string[] {
  const { skills, clashes, findings } = preview;
  const { operations, trust } = hasOwnDiff ? { operations: [], trust: [] } : preview;
  const { wanted } = preview.listing;
  const warnings = [...warningsOf(preview, short).map((line) => paint(line, 'yellow')), ...notes.flatMap(noteLines)];
  // A change of plugins has no operations of Skillscope's.
  const changesAnything = preview.operations.length + preview.names.length > 0 || wanted.after !== wanted.before;
  const more = operations.length - MAX_OPERATIONS_SHOWN;
  const bringsSkills = skills.some(({ outcome }) => ['install', 'replace', 'link'].includes(outcome));
  const runs =
    trust.length > 0
      ? trust.flatMap((item) => itemLines(item, short))
      : ['Skillscope finds nothing more than instructions.'];
  return [
    ...section('Skills', skillLines(skills, short)),
    ...section('Listing', changesAnything ? listingLines(preview) : []),
    ...section(
      'Names that clash',
      clashes.map((clash) => paint(describeClash(clash, short), 'yellow')),
    ),
    ...section(
      'Findings',
      findings.flatMap((finding) => findingLines(finding, short)),
    ),
    ...section('What it can run', bringsSkills || trust.length > 0 ? [...runs, paint(TRUST_CAVEAT, 'dim')] : []),
    ...section('Files', [
      ...operationLines(operations.slice(0, MAX_OPERATIONS_SHOWN), short).map((line) => line.slice(2)),
      ...(more > 0 ? [`and ${count(more)} more, which --json lists`] : []),
    ]),
    ...(warnings.length > 0 ? ['', ...warnings] : []),
  ];
}

function skillLines(skills: OfferedSkill[], short: Shorten): string[] {
  const shown = skills.filter(({ outcome }) => outcome !== 'not-chosen');
  const rows = shown.map((skill) => [
    skill.name,
    describeOffered(skill, short),
    quiet(truncate(skill.description.replace(/\s+/g, ' '), MAX_DESCRIPTION)),
  ]);
  return [
    ...table(rows, { lastIsOptional: true }),
    ...(shown.length < skills.length
      ? [paint(`${plural(skills.length - shown.length, 'other skill')} not chosen`, 'dim')]
      : []),
    ...shown.flatMap(({ name, leftOut }) =>
      leftOut.map(({ path, because }) => paint(`${name}/${path} is left out: ${because}.`, 'dim')),
    ),
  ];
}

function listingLines({ listing, dropped, returning }: PackPreview): string[] {
  const named = (label: string, names: string[]): string[] =>
    names.length > 0 ? [paint(`${label}: ${names.join(', ')}`)] : [];
  const droppedOf = (areNew: boolean): string[] => dropped.flatMap(({ name, isNew }) => (isNew === areNew ? name : []));
  return [
    paint(`${describeListingEffect(listing)}.`),
    ...named('Skills that you have and that lose their description', droppedOf(false)),
    ...named('New skills that get no description', droppedOf(true)),
    ...named('Descriptions that return', returning),
  ];
}

export const packPreviewJson = ({ fingerprint: _, findings, trust, ...preview }: PackPreview): object => ({
  ...preview,
  findings: findings.map(findingJson),
  trust: trust.map(itemJson),
});
