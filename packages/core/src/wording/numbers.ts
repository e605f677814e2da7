/** 12345 as "12,345". `toLocaleString` would cost every command ten milliseconds to start. */
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** A few names in full, or how many there are. */
export const nameList = (names: string[]): string =>
  names.length > 3 ? plural(names.length, 'skill') : names.join(', ');

export const percent = (fraction: number): string => `${Number((fraction * 100).toPrecision(6))}%`;
