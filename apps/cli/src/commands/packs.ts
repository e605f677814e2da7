import {
  activitiesOf,
  count,
  type Label,
  PACK_KIND_LABELS,
  type PackRow,
  type PacksReport,
  packCalled,
  packsReport,
  plural,
  readPacks,
  STATUS_LABELS,
  SYNC_STEP,
  YOURS,
} from '@skillscope/core';
import { packReader } from '@skillscope/disk';
import type { Context } from '../context.ts';
import {
  type Cell,
  paint,
  pathShortener,
  print,
  printJson,
  printProblems,
  quiet,
  type Shorten,
  table,
} from '../output/terminal.ts';
import { mayWrite } from '../write-flags.ts';

export async function packsCommand({ workspace, request, flags }: Context, name: string | undefined): Promise<void> {
  await workspace.useIndex.update({ stores: mayWrite(flags) });
  const inventory = workspace.inventory(request);
  const { snapshot } = inventory;
  const packs = readPacks(workspace.files.open, inventory);
  const activities = activitiesOf(inventory, workspace.useIndex.uses(), Date.now());
  const { facts, rowOf } = packReader(workspace, request, { inventory, packs, activities });
  const rows = (name === undefined ? packs.packs : [packCalled(packs, name)]).map((pack) => rowOf(pack).row);
  const report = packsReport(facts, rows);
  const problems = [...report.problems.map((one) => ({ severity: 'error' as const, ...one })), ...snapshot.problems];
  if (flags.json) return printJson(name === undefined ? { ...report, problems } : { packs: rows, problems });

  const short = pathShortener(snapshot);
  print(name === undefined ? overviewLines(report, short) : rows.flatMap((row) => packLines(row, short)));
  printProblems({ ...snapshot, problems });
}

const wholePercent = (share: number): string => (share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`);
const usesOf = (uses: number | null): Cell => (uses === null ? quiet('?') : count(uses));
const joined = (marks: Label[]): Label => ({
  text: marks.map(({ text }) => text).join(', '),
  tone: marks[0]?.tone ?? 'quiet',
});

function overviewLines({ headline, packs, yours }: PacksReport, short: Shorten): string[] {
  const title = paint(`${headline}.`, 'bold');
  if (packs.length === 0) return [title, paint('To try one: skillscope add SOURCE --dry-run', 'dim')];
  const header = ['Pack', 'Version', 'Skills', 'Listing', 'Uses', 'Return', 'Condition', 'Source'].map(quiet);
  const rows = packs.map((pack): Cell[] => [
    pack.name,
    pack.version ?? '',
    count(pack.skills.length),
    wholePercent(pack.share),
    usesOf(pack.uses),
    count(pack.returnWithout),
    joined(pack.marks),
    quiet(`${PACK_KIND_LABELS[pack.kind]}: ${short(pack.source)}`),
  ]);
  const own = [YOURS, '', count(yours.skills), wholePercent(yours.share), usesOf(yours.uses), '', '', ''];
  return [
    title,
    '',
    ...table([header, ...rows, own], { rightAligned: [2, 3, 4, 5], lastIsOptional: true }),
    '',
    paint('Return counts the dropped descriptions of other skills that come back without the pack.', 'dim'),
    paint('For its skills and what it can run: skillscope packs NAME', 'dim'),
  ];
}

function packLines(pack: PackRow, short: Shorten): string[] {
  const { skills, missing, uses, canRun } = pack;
  const facts: [string, string | null][] = [
    ['Source', `${PACK_KIND_LABELS[pack.kind]}: ${short(pack.source)}`],
    ['Version', pack.version],
    ['Folder', pack.folder && short(pack.folder)],
    ['Behind', pack.behind],
    ['Listing', `${count(pack.columns)} characters (${wholePercent(pack.share)}), ${count(pack.dropped)} dropped`],
    [
      'Without it',
      `${plural(pack.returnWithout, 'description returns', 'descriptions return')}, ${count(pack.droppedWithout)} dropped in all`,
    ],
    ['Use', uses === null ? 'Unknown' : `${plural(uses, 'use')}, of ${plural(pack.usedSkills, 'skill')}`],
    ['Can run', canRun.map(({ title, total }) => `${title}: ${count(total)}`).join(', ') || 'Only instructions found'],
  ];
  const rows = skills.map(({ name, status, modified, file }): Cell[] => [
    name,
    STATUS_LABELS[status],
    modified ? { text: 'Yes', tone: 'info' } : quiet(modified === null ? 'Unknown' : 'No'),
    quiet(short(file)),
  ]);
  const header = ['Skill', 'Claude sees', 'Edited', 'File'].map(quiet);
  const notes = [
    ...new Set(skills.flatMap(({ unknownBecause }) => (unknownBecause ? `Edits unknown: ${unknownBecause}` : []))),
    ...missing.map(({ name, lockFile, cause }) => `Missing: ${name}, of ${short(lockFile)}. ${cause}`),
    ...(missing.length > 0 ? [SYNC_STEP] : []),
  ];
  return [
    paint(pack.name, 'bold'),
    ...table(facts.flatMap(([label, text]) => (text ? [[quiet(label), text]] : []))),
    ...(rows.length > 0 ? ['', ...table([header, ...rows], { lastIsOptional: true })] : []),
    ...(notes.length > 0 ? ['', ...notes.map((note) => paint(note))] : []),
  ];
}
