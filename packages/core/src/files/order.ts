let collator: Intl.Collator | undefined;

/** Claude Code sorts names by English collation, whatever the user's locale. */
export function compareNames(left: string, right: string): number {
  collator ??= new Intl.Collator('en');
  return collator.compare(left, right);
}

export const byName = (left: { name: string }, right: { name: string }): number => compareNames(left.name, right.name);
