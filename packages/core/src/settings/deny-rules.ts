import type { Setting } from './merge.ts';

/** Only `*` is special. Matches piece by piece, since a regular expression could backtrack without end. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = '', ...pieces] = glob.split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.startsWith(first) && text.slice(position).endsWith(last);
}

export const deniesWholeTool = (rule: string): boolean => rule === 'Skill(*)' || matchesGlob(rule, 'Skill');

export const concernsSkills = (rule: string): boolean => rule.startsWith('Skill(') || deniesWholeTool(rule);

/** The first rule that blocks the model's call to a skill with these names. */
export function findDenial(rules: Setting<string>[], names: string[]): Setting<string> | undefined {
  return rules.find(({ value }) => {
    const pattern = /^Skill\(\/?(.+)\)$/.exec(value)?.[1];
    if (pattern === undefined) return false;
    if (pattern.startsWith('skill:')) return names.some((name) => matchesGlob(pattern.slice('skill:'.length), name));
    // The trailing star is meant for arguments, yet it covers every name that starts the same way.
    return /[ :]\*$/.test(pattern)
      ? names.some((name) => name.startsWith(pattern.slice(0, -2)))
      : names.includes(pattern);
  });
}
