import { Refusal } from '../../base/refusal.ts';
import { applySplices, type Splice } from '../../base/splices.ts';
import {
  SettingsFault,
  type SwitchableId,
  type SwitchEdit,
  type SwitchFormat,
  type SwitchValue,
} from '../../model/switches.ts';
import { disabledList } from './disabled-list.ts';
import { skillPermissions } from './skill-permissions.ts';
import { skillsConfig } from './skills-config.ts';

export const SWITCH_FORMATS: Record<SwitchableId, SwitchFormat> = {
  codex: skillsConfig,
  gemini: disabledList(['skills', 'disabled'], { allowsTrailingComma: false }),
  copilot: disabledList(['disabledSkills'], { allowsTrailingComma: true }),
  opencode: skillPermissions,
};

interface SettingsFile {
  agent: SwitchableId;
  file: string;
}

/** A text after some edits. The offsets in each round refer to the result of the round before. */
export interface Edited {
  text: string;
  rounds: Splice[][];
}

function refusingFaults<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SettingsFault)) throw error;
    const reason = `Cannot edit ${file}, because of line ${error.line}: ${error.message}. Fix the file first.`;
    throw new Refusal(reason, 'not-written');
  }
}

export const switchesIn = ({ agent, file }: SettingsFile, text: string): Map<string, SwitchValue> =>
  refusingFaults(file, () => SWITCH_FORMATS[agent].read(text).entries);

function repeat(edited: Edited, next: (text: string) => Splice[]): void {
  for (let splices = next(edited.text); splices.length > 0; splices = next(edited.text)) {
    edited.text = applySplices(edited.text, splices);
    edited.rounds.push(splices);
  }
}

/** Makes the edits, or takes them back, and checks by parsing that they and nothing else have changed. */
export const editSwitches = (
  { agent, file }: SettingsFile,
  text: string,
  edits: SwitchEdit[],
  side: 'to' | 'from',
): Edited =>
  refusingFaults(file, () => {
    const { read, nextEdit } = SWITCH_FORMATS[agent];
    const { entries, rest } = read(text);
    const edited: Edited = { text, rounds: [] };
    for (const { key, wasBefore, [side]: value } of side === 'to' ? edits : edits.toReversed()) {
      if (wasBefore !== undefined) repeat(edited, (now) => nextEdit(now, key, undefined));
      repeat(edited, (now) => nextEdit(now, key, value, side === 'from' ? wasBefore : undefined));
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    }
    const after = read(edited.text);
    const holds =
      entries.size === after.entries.size && [...entries].every(([key, it]) => after.entries.get(key) === it);
    if (holds && isSame(rest, after.rest)) return edited;
    throw new Refusal(`${file} cannot be edited without changing other settings. Edit it by hand.`, 'not-written');
  });

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Removes the lists and objects that hold no switch any more. */
export function tidySwitches({ agent, file }: SettingsFile, text: string): string {
  const edited: Edited = { text, rounds: [] };
  refusingFaults(file, () => repeat(edited, SWITCH_FORMATS[agent].nextTidying));
  return edited.text;
}
