import { Refusal } from '../refusal.ts';
import type { Note } from './change.ts';

/** A write that is turned down because it would do nothing. Its notes offer what does work. */
export class NoEffect extends Refusal {
  readonly notes: Note[];

  constructor(notes: Note[]) {
    super(notes.map(({ text }) => text).join(' '));
    this.notes = notes;
  }
}
