import { count, type Label, plural } from '../../base/format.ts';
import type { Pack, PackKind } from '../../packs/pack.ts';
import type { PackRow, PacksReport } from './report.ts';

export const PACK_KIND_LABELS: Record<PackKind, string> = {
  plugin: 'Plugin',
  lock: 'Lock file',
  gh: 'gh skill',
  clone: 'Git clone',
};

const INSTALLED_AS: Record<PackKind, string> = {
  plugin: 'a plugin from',
  lock: 'which a lock file records as installed from',
  gh: 'which gh skill installed from',
  clone: 'a git clone of',
};

export const describeSource = ({ name, kind, source, version }: Pack): string =>
  `It belongs to the pack ${name}, ${INSTALLED_AS[kind]} ${source}${version ? ` (${version})` : ''}.`;

/** Git refuses to overwrite an edit, so a clone needs no warning. */
export const OVERWRITE_WARNINGS: Record<PackKind, string | null> = {
  plugin: 'An update of the plugin overwrites changes to this file.',
  lock: 'The skills CLI overwrites changes to this file when it updates, without asking. skillscope update keeps them.',
  gh: 'gh skill update overwrites changes to this file when its source has changed.',
  clone: null,
};

export const missingCause = (isUnlinked: boolean): string =>
  isUnlinked
    ? 'Its files are in .agents/skills, but no link leads there from where Claude Code reads.'
    : 'Its files are not on this disk.';

export const SYNC_STEP = 'Run skillscope sync.';

export const lockFaultMessage = (fault: string): string =>
  `This lock file cannot be used: ${fault}. Its skills count as "Yours" until you correct it, and the skills CLI would overwrite it at its next install.`;

export function marksOf(row: Pick<PackRow, 'skills' | 'missing' | 'behind'>): Label[] {
  const { skills, missing, behind } = row;
  const edited = skills.filter(({ modified }) => modified).length;
  const unknown = skills.filter(({ modified }) => modified === null).length;
  const isOff = skills.length > 0 && skills.every(({ state }) => state === 'off');
  const marks: (Label | false)[] = [
    missing.length > 0 && { text: `${count(missing.length)} missing`, tone: 'bad' },
    behind !== null && { text: 'Behind', tone: 'warn' },
    edited > 0 && { text: `${count(edited)} edited`, tone: 'info' },
    isOff && { text: 'Off', tone: 'quiet' },
    unknown > 0 && {
      text: unknown === skills.length ? 'Edits unknown' : `Edits unknown for ${count(unknown)}`,
      tone: 'quiet',
    },
  ];
  const shown = marks.filter((mark) => mark !== false);
  return shown.length > 0 || skills.length === 0 ? shown : [{ text: 'As installed', tone: 'good' }];
}

export function packsHeadline({ packs, yours, problems }: Omit<PacksReport, 'headline'>, dropped: number): string {
  const unread = problems.length > 0 ? `. ${plural(problems.length, 'lock file')} could not be read` : '';
  if (packs.length === 0) return `None of your skills is known to come from a pack${unread}`;
  const inPacks = packs.reduce((sum, { skills }) => sum + skills.length, 0);
  const total = inPacks + yours.skills;
  const opening = `${count(inPacks)} of your ${plural(total, 'skill')} ${inPacks === 1 ? 'comes' : 'come'} from ${plural(packs.length, 'pack')}`;
  const best = packs.reduce((one, other) => (other.droppedWithout < one.droppedWithout ? other : one));
  if (best.droppedWithout >= dropped) return opening + unread;
  return `${opening}. Without ${best.name}, dropped descriptions go from ${count(dropped)} to ${count(best.droppedWithout)}${unread}`;
}
