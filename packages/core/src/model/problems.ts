import { byName } from '../base/collections.ts';
import { describeFault, type Entry, type FileFault, RELINK_STEP } from '../base/entry.ts';
import { Refusal } from '../base/refusal.ts';

/** An error in a file that is not a skill file. It does not stop the scan. */
export interface Problem {
  severity: 'error' | 'note';
  file: string;
  line?: number;
  message: string;
  /** Set on a note about something that Skillscope did not read, so that a check is not complete. */
  isGap?: true;
  /** Set on an error about a file or folder that could not be read at all. */
  isUnreadable?: true;
}

/** A place that was not read, or not to its end. */
export type Gap = Pick<Problem, 'file' | 'message'>;

export const gapsIn = (problems: Problem[]): Gap[] =>
  problems.flatMap(({ isGap, file, message }) => (isGap ? { file, message } : []));

/** The state shared by all the functions that read files for one snapshot. */
export interface ScanState {
  problems: Problem[];
  entriesSeen: number;
}

const MAX_SKILLS = 50_000;

/** Lists a folder, sorted by name. A missing folder is normal, but an unreadable one is reported as a problem. */
export function listFolder(scan: ScanState, folder: Entry): Entry[] {
  const { value: entries, fault } = folder.list();
  if (fault) {
    reportFault(scan, folder, fault);
    return [];
  }
  scan.entriesSeen += entries.length;
  if (scan.entriesSeen > MAX_SKILLS) {
    throw new Refusal(`Skillscope reads at most 50,000 skills and commands, and ${folder.path} takes it past that.`);
  }
  return entries.sort(byName);
}

export function reportFault(scan: Pick<ScanState, 'problems'>, entry: Entry, fault: FileFault): void {
  if (fault.code === 'missing') return;
  const next = fault.code === 'dangling-link' ? ` ${RELINK_STEP}` : '';
  const message = `Cannot be read: ${describeFault(fault)}.${next}`;
  scan.problems.push({ severity: 'error', file: entry.path, message, isUnreadable: true });
}

export const linkTextCause = (target: string): string =>
  `It is a link that git checked out as text: Claude Code finds only the path ${target}, and does not follow it.`;

export const LINK_TEXT_STEP =
  'Run git config core.symlinks true (Windows needs Developer Mode), delete this file and git checkout it again. Or put a copy of its target in its place.';
