import {
  count,
  describeClash,
  describeListingEffect,
  describeOffered,
  groupBy,
  type Label,
  type OfferedSkill,
  type OperationView,
  parentOf,
  plural,
  TRUST_CAVEAT,
  truncate,
} from '@skillscope/core';
import type { PackPreview } from '@skillscope/disk';
import { warningsOf } from '../make-change.ts';
import { findingJson, findingLines } from './findings.ts';
import { noteLines, type TerminalNote } from './offers.ts';
import { operationLines } from './operations.ts';
import { type Cell, paint, quiet, type Shorten, table } from './terminal.ts';
import { itemJson, itemLines } from './trust-items.ts';

const MAX_OPERATIONS_SHOWN = 8;
const MAX_DESCRIPTION = 60;
const MAX_NAME = 44;
const MAX_LABEL = 30;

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
    ...section('Files', fileLines(operations, short)),
    ...(warnings.length > 0 ? ['', ...warnings] : []),
  ];
}

/** What happens alike to several skills in one folder takes one line. */
function fileLines(operations: OperationView[], short: Shorten): string[] {
  const groups = [...groupBy(operations, (operation) => alikeIn(operation, short) ?? operation)];
  const more = groups.slice(MAX_OPERATIONS_SHOWN).flatMap(([, group]) => group).length;
  const lines = groups
    .slice(0, MAX_OPERATIONS_SHOWN)
    .flatMap(([text, group]) =>
      typeof text === 'string' && group.length > 1
        ? paint(`${text.replace('%', count(group.length))}${group[0].inRepository ? ' (in a repository)' : ''}`, 'dim')
        : operationLines(group, short).map((line) => line.slice(2)),
    );
  return [...lines, ...(more > 0 ? [`and ${count(more)} more, which --json lists`] : [])];
}

/** The line for all operations like this one, with `%` for their number. */
function alikeIn(operation: OperationView, short: Shorten): string | undefined {
  if (operation.type === 'move' && operation.from !== operation.to)
    return `archive % entries of ${short(parentOf(operation.from))}`;
  const kind = operation.type === 'create' && /^A (folder|link) /.exec(operation.lines[0] ?? '')?.[1];
  return kind ? `create % ${kind}s in ${short(parentOf(operation.file))}` : undefined;
}

function skillLines(skills: OfferedSkill[], short: Shorten): string[] {
  const shown = skills.filter(({ outcome }) => outcome !== 'not-chosen');
  const labelled = shown.map((skill) => ({ ...skill, label: describeOffered(skill, short) }));
  const isLong = ({ label }: { label: Label }): boolean => label.text.length > MAX_LABEL;
  const rows = labelled
    .filter((skill) => !isLong(skill))
    .map(({ name, label, description }) => [
      name,
      label,
      quiet(truncate(description.replace(/\s+/g, ' '), MAX_DESCRIPTION)),
    ]);
  const width = Math.max(...shown.map(({ name }) => name.length));
  const padded = ([name, ...rest]: Cell[]): Cell[] => [String(name).padEnd(Math.min(width, MAX_NAME)), ...rest];
  return [
    ...table(rows.map(padded), { lastIsOptional: true }),
    // A reason or a path takes the place of the description, and comes last, where it is seen.
    ...table(labelled.filter(isLong).map(({ name, label }) => padded([name, label]))),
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
