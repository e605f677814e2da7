import { count, FACT_KINDS, type Fact, isBroad, type TrustItem } from '@skillscope/core';
import { paint, paintLabel, type Shorten } from './terminal.ts';

export const itemJson = ({ name, type, source, isFromProject, file, reach, groups }: TrustItem) => ({
  name,
  type,
  source,
  fromProject: isFromProject,
  file,
  reach,
  facts: groups.flatMap(({ kind, facts }) =>
    facts.map((fact) => ({
      kind,
      label: fact.label ?? null,
      text: fact.text,
      broad: isBroad(fact),
      file: fact.file ?? file,
      line: fact.line ?? null,
      marks: fact.marks.map(({ text }) => text),
    })),
  ),
  omitted: groups.reduce((sum, { total, facts }) => sum + total - facts.length, 0),
});

export function itemLines({ name, source, file, reach, groups }: TrustItem, short: Shorten): string[] {
  const factLine = ({ label, text, line, marks, file: own }: Fact): string => {
    const place = own ?? (line ? file : null);
    const parts = [
      label && paint(`${label}:`, 'dim'),
      paint(text),
      ...marks.map((mark) => paintLabel({ ...mark, text: `[${mark.text}]` })),
      place && paint(short(place, line), 'cyan'),
    ];
    return `    - ${parts.filter(Boolean).join('  ')}`;
  };
  return [
    `${paint(name, 'bold')}  ${paint(`${source}. ${reach}`)}  ${paint(file ? short(file) : '', 'cyan')}`.trimEnd(),
    ...groups.flatMap(({ kind, total, facts }) => [
      `  ${FACT_KINDS[kind].title}`,
      ...facts.map(factLine),
      ...(total > facts.length ? [`    and ${count(total - facts.length)} more`] : []),
    ]),
  ];
}
