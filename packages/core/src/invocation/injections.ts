/** A shell command in a body, which runs before the model reads it. `start` and `end` include its marks. */
export interface Injection {
  command: string;
  start: number;
  end: number;
}

const INJECTION = /```!\s*\n?([\s\S]*?)\n?```|(?<=^|\s)!`([^`]+)`/g;

export const findInjections = (body: string): Injection[] =>
  Array.from(body.matchAll(INJECTION), ({ 0: whole, 1: block, 2: inline, index }) => ({
    command: (block ?? inline ?? '').trim(),
    start: index,
    end: index + whole.length,
  }));
