// Which of a skill's files are installed.
import { byName } from '../../base/collections.ts';
import { describeFault, type Entry } from '../../base/entry.ts';
import { isWithin, relativeInside } from '../../base/paths.ts';
import type { SourceSkill } from '../../model/pack.ts';
import { SOURCE_LIMITS, tooManyBytes, tooManyFiles } from './limits.ts';
import { faultOfPath, TakenPaths } from './names.ts';

export const LEAVES_SKILL = 'it is a link that leads out of the skill';

/** The `skills` CLI leaves out the same, so that both tools install the same files. */
const isNeverInstalled = ({ name, type }: Entry): boolean =>
  type === 'directory' ? name === '__pycache__' || name === '__pypackages__' : name === 'metadata.json';

/** The entries and bytes of a whole source so far. */
export type Seen = Record<'count' | 'bytes', number>;

/** A link within the skill is installed as what it leads to. */
export function filesOfSkill(top: Entry, seen: Seen = { count: 0, bytes: 0 }): Pick<SourceSkill, 'files' | 'leftOut'> {
  const files: SourceSkill['files'] = new Map();
  const leftOut: SourceSkill['leftOut'] = [];
  const taken = new TakenPaths();
  taken.take('SKILL.md');

  function addFolder(folder: Entry, prefix: string, above: string[]): void {
    const { value: entries = [], fault } = folder.list();
    if (fault) leftOut.push({ path: prefix || '.', because: describeFault(fault) });
    seen.count += entries.length;
    if (seen.count > SOURCE_LIMITS.files) throw tooManyFiles();
    for (const entry of entries.sort(byName)) {
      const path = prefix + entry.name;
      const because =
        faultOfPath(path) ??
        faultOfEntry(top, entry, above) ??
        (entry.type === 'file' && path !== 'SKILL.md' ? taken.take(path) : undefined);
      if (because) leftOut.push({ path, because });
      else if (entry.type !== 'file') addFolder(entry, `${path}/`, [...above, entry.real]);
      else {
        files.set(path, entry);
        seen.bytes += entry.size;
        if (seen.bytes > SOURCE_LIMITS.bytes) throw tooManyBytes();
      }
    }
  }
  addFolder(top, '', [top.real]);
  return { files, leftOut };
}

export function faultOfEntry(top: Entry, entry: Entry, above: string[] = []): string | undefined {
  if (entry.isLink) {
    if (!isWithin(top.real, entry.real)) return LEAVES_SKILL;
    if (above.includes(entry.real)) return describeFault({ code: 'link-cycle' });
    const fault = faultOfPath(relativeInside(top.real, entry.real) ?? '');
    if (fault) return `it links to a file that is left out, as ${fault}`;
  }
  if (isNeverInstalled(entry)) return 'installers leave it out';
  if (entry.type === 'file' || entry.type === 'directory') return undefined;
  return describeFault(
    entry.fault ?? (entry.type === 'special' ? { code: 'wrong-type', found: 'special' } : { code: 'missing' }),
  );
}
