// What there is to fetch for an update, and what to tell the user about the packs that Skillscope does not update.
import { groupBy } from '../../../base/collections.ts';
import { isShellSafe, type Label, nameList } from '../../../base/format.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Source } from '../../../model/pack.ts';
import type { Pack } from '../../../packs/pack.ts';
import { packCalled } from '../../../packs/pack-names.ts';
import { readPacks } from '../../../packs/read-packs.ts';
import { sourceOfLockEntry } from '../../../packs/sources/parse-source.ts';
import { isFromGh, type UpdateInputs, type UpdateTarget, updateTargetsOf } from './targets.ts';

/** A pack, or a part of one, that is not updated. The tone is `bad` where something failed. */
export interface SkippedPack extends Label {
  name: string;
}

interface UpdateSources {
  sources: { pack: string; source: Source; targets: UpdateTarget[] }[];
  plugins: Pack[];
  skipped: SkippedPack[];
}

/** Without `typed`, this covers every pack. */
export function sourcesToUpdate(inputs: UpdateInputs, typed: string | undefined): UpdateSources {
  const all = readPacks(inputs.open, inputs.inventory);
  const packs = typed === undefined ? all.packs : [packCalled(all, typed)];
  const skipped = packs.flatMap(adviceOn);
  for (const { file, fault } of typed === undefined ? all.lockFiles : [])
    if (fault) skipped.push({ name: file, text: `Cannot use this lock file: ${fault}.`, tone: 'bad' });

  const found = packs
    .flatMap((pack) => updateTargetsOf(inputs, pack))
    .flatMap((target) => {
      try {
        return { target, source: sourceOfLockEntry(target.lockFile, target.entry) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        skipped.push({ name: target.pack, text: error.reason, tone: 'warn' });
        return [];
      }
    });
  const sources = [...groupBy(found, ({ source }) => JSON.stringify(source)).values()].map((group) => ({
    pack: group[0].target.pack,
    source: group[0].source,
    targets: group.map(({ target }) => target),
  }));
  return { sources, plugins: packs.filter(({ kind }) => kind === 'plugin'), skipped };
}

function adviceOn({ kind, name, root = '', skills, missing }: Pack): SkippedPack[] {
  const advice = (text: string): SkippedPack[] => [{ name, text, tone: 'info' }];
  if (kind === 'gh' || skills.some(isFromGh))
    return advice('It was installed with gh. To update it, run: gh skill update');
  if (kind === 'clone') {
    const step = isShellSafe(root) ? `run: git -C ${root} pull` : `run git pull in ${root}`;
    return advice(`It is your own clone, which Skillscope never pulls. To update it, ${step}`);
  }
  const names = nameList(missing.map((skill) => skill.name));
  return names ? advice(`Missing, and so not updated: ${names}. To install what is missing, run: skillscope sync`) : [];
}
