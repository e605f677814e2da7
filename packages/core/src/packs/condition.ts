/** How a skill compares with what was installed. */
export interface Condition {
  modified: boolean | null;
  /** A sentence, if `modified` is null. */
  unknownBecause: string | null;
  /** Whether its source is a folder that now holds something else. */
  isBehind?: boolean;
}

export const known = (modified: boolean): Condition => ({ modified, unknownBecause: null });
export const unknown = (unknownBecause: string): Condition => ({ modified: null, unknownBecause });

export const UNREADABLE = unknown('Its files could not all be read, or are too many to compare.');
export const REWRITTEN_BY_GH = unknown('gh rewrites the front matter, so no recorded hash fits the installed file.');
