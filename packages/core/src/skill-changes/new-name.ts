import { Refusal } from '../refusal.ts';

const MAX_NAME_LENGTH = 64;
const PART = /^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_.-]*[\p{L}\p{M}\p{N}_-])?$/u;
const RESERVED = /^(synced|anthropic-skills|node_modules|skill|con|prn|aux|nul|(com|lpt)\d)$/i;

/** Stricter than Claude Code: a new name should also be easy to type, and a valid file name on every system. */
export function assertGoodName(name: string, kind: 'skill' | 'command'): void {
  const parts = kind === 'command' ? name.split(':') : [name];
  if (name.length > MAX_NAME_LENGTH) throw new Refusal(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  if (!parts.every((part) => PART.test(part)) || name.includes('---')) {
    throw new Refusal(`"${name}" will not do as a name. Start with a letter or a digit, and use only those and - _ .`);
  }
  if (parts.some((part) => RESERVED.test(part))) throw new Refusal(`The name ${name} is reserved. Choose another.`);
}
