/** One replacement in a text. A list of them is in rising order, with offsets into the text before any. */
export interface Splice {
  offset: number;
  removed: string;
  inserted: string;
}

export function applySplices(text: string, splices: Splice[]): string {
  let result = '';
  let position = 0;
  for (const { offset, removed, inserted } of splices) {
    result += text.slice(position, offset) + inserted;
    position = offset + removed.length;
  }
  return result + text.slice(position);
}

export function invertSplices(splices: Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ offset, removed, inserted }) => {
    const inverse = { offset: offset + shift, removed: inserted, inserted: removed };
    shift += inserted.length - removed.length;
    return inverse;
  });
}
