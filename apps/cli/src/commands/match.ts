import { MATCH_CAVEAT, type Match, MISSED_TITLE, OVERLAP_LABELS, statusLabel } from '@skillscope/core';
import { findOverlaps, matcherFor } from '@skillscope/core/activation';
import type { Context } from '../context.ts';
import { type Cell, paint, print, printJson, printProblems, quiet, table } from '../output/terminal.ts';

const WORDS_SHOWN = 6;

export function match({ workspace, request, flags }: Context, prompt: string[]): void {
  const inventory = workspace.inventory(request);
  const { headline, matches, missed } = matcherFor(inventory)(prompt.join(' '));
  if (flags.json) {
    printJson({ matches: matches.map(plainMatch), missed: missed.map(plainMatch) });
    return;
  }

  print([
    paint(`${headline}.`, 'bold'),
    paint(MATCH_CAVEAT, 'dim'),
    ...(matches.length > 0 ? ['', ...matchTable(matches)] : []),
    ...(missed.length > 0 ? ['', paint(`${MISSED_TITLE}:`, 'bold'), ...matchTable(missed)] : []),
  ]);
  printProblems(inventory.snapshot);
}

function plainMatch({ name, skill: { file, scope, status }, rank, fit, words }: Match): object {
  return { name, file, scope, status, rank, fit, words };
}

function matchTable(matches: Match[]): string[] {
  const rows = matches.map(({ rank, name, fit, skill, words }): Cell[] => [
    String(rank),
    name,
    fit.toFixed(2),
    statusLabel(skill),
    words.slice(0, WORDS_SHOWN).join(', ') + (words.length > WORDS_SHOWN ? ', …' : ''),
  ]);
  return table([['#', 'Name', 'Fit', 'Claude sees', 'Matching words'].map(quiet), ...rows], { rightAligned: [0, 2] });
}

export function overlaps({ workspace, request, flags }: Context): void {
  const inventory = workspace.inventory(request);
  const { headline, pairs } = findOverlaps(inventory);
  const found = pairs.map(({ kind, sides }) => ({
    kind,
    skills: sides.map(({ skill: { name, file, scope } }) => ({ name, file, scope })),
  }));
  if (flags.json) {
    printJson({ headline, overlaps: found, problems: inventory.snapshot.problems });
    return;
  }

  const rows = found.map(({ kind, skills }): Cell[] => [OVERLAP_LABELS[kind], ...skills.map(({ name }) => name)]);
  print([
    paint(`${headline}.`, 'bold'),
    paint('An estimate from the words that Claude gets.', 'dim'),
    ...(rows.length > 0 ? ['', ...table(rows)] : []),
  ]);
  printProblems(inventory.snapshot);
}
