import type { Open } from '../base/entry.ts';
import type { Machine, Scenario } from './machine.ts';

/** A program that loads skills. Code that is specific to one agent lives in its own folder under `agents`. */
export interface Agent<Inventory> {
  /** Returns the folders that the agent reads skills from, existing or not, in order of precedence. */
  folders(open: Open, machine: Machine, scenario: Scenario): string[];
  /** Returns the skills that the agent loads, and the reason for each one that it does not load. */
  inventory(open: Open, machine: Machine, scenario: Scenario): Inventory;
}
