import { claudeCode } from '../../agents/claude-code/agent.ts';
import { nameList, plural } from '../../base/format.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Change, Note, Operation } from '../../model/change.ts';
import type { IntentOf } from '../../model/intent.ts';
import { folderNameOf } from '../../packs/lock-files.ts';
import { readFetched } from '../../packs/sources/fetched.ts';
import { searchSource } from '../../packs/sources/find-skills.ts';
import { sourceLabel } from '../../packs/sources/parse-source.ts';
import { findLinks } from '../agents/find-links.ts';
import { PICKED_UP, type Planner } from '../planner.ts';
import { targetOf } from '../settings/target.ts';
import { archiveItems, type Item, itemAt } from '../skills/archive.ts';
import { chooseSkills } from './choose-skills.ts';
import { editLock, usableLockFile } from './lock-entries.ts';
import { newEntry, renamedEntry } from './new-entry.ts';
import { marketplaceNotes } from './plugins/marketplace-note.ts';
import { commitToRecord } from './recorded-commit.ts';
import { installSkill, linkFor, skillFoldersOf } from './skill-places.ts';
import { treeIdToRecord } from './update/hashes.ts';

type AddPack = IntentOf<'add-pack'>;

const MAX_PASSED_OVER = 10;

export function planAddPack(planner: Planner, intent: AddPack): Change {
  const { open, dataDir, now } = planner;
  const fetched = readFetched(open, dataDir, intent.fetched);
  const { skills, passedOver } = searchSource(open, fetched);
  const notes: Note[] = passedOver
    .slice(0, MAX_PASSED_OVER)
    .map(({ path, because }) => ({ text: `${path} is not offered: ${because}.` }));
  if (passedOver.length > MAX_PASSED_OVER)
    notes.push({
      text: `${plural(passedOver.length - MAX_PASSED_OVER, 'more SKILL.md file is', 'more SKILL.md files are')} not offered.`,
    });
  notes.push(...marketplaceNotes(open, planner.inventory.snapshot, fetched));
  const label = sourceLabel(fetched.source);
  if (skills.length === 0) throw new Refusal([`${label} has no skill.`, ...notes.map(({ text }) => text)].join(' '));

  const lock = usableLockFile(planner, intent.to);
  const folders = skillFoldersOf(planner, lock);
  const choices = chooseSkills(planner, { fetched, skills, lock, folders }, intent);
  const arriving = choices.filter(({ outcome }) => outcome === 'install' || outcome === 'replace');
  const names = arriving.map(({ installAs }) => installAs);

  const replaced = lock.entries.filter(({ name }) => names.includes(folderNameOf(name)));
  const leaving = arriving.flatMap(({ installAs, outcome }): Item[] => {
    const entry = replaced.find(({ name }) => folderNameOf(name) === installAs);
    const places = outcome === 'replace' ? folders.occupantsOf(installAs) : [];
    return places.map((place, index) =>
      itemAt(planner, place, lock.scope, entry && index === 0 ? { lockFile: lock, entry } : undefined),
    );
  });
  const archiving = archiveItems(planner, leaving);

  const entries = new Map<string, object | undefined>(replaced.map(({ name }) => [name, undefined]));
  const installs = arriving.flatMap(({ skill, installAs, outcome }) => {
    const newName = installAs === skill.folderName ? undefined : installAs;
    const places = folders.placesOf(installAs);
    const { operations, hash } = installSkill(planner, skill, places, newName, treeIdToRecord(lock, fetched, skill));
    const stored = newEntry(
      lock,
      now,
      { source: fetched.source, commit: commitToRecord(planner, fetched, skill) },
      skill,
      hash,
    );
    entries.set(newName ?? skill.name, newName ? renamedEntry({ name: skill.name, stored }, newName) : stored);
    // A link can have outlived the folder that it led to.
    const hasLink = outcome === 'install' && open(places.own).isLink;
    return [...operations, ...(hasLink ? [] : linkFor(places))];
  });
  const links = choices.flatMap(({ installAs, outcome }) => {
    const places = folders.placesOf(installAs);
    return outcome === 'installed' && open(places.own).type === 'missing' ? linkFor(places) : [];
  });

  const earlier = [...archiving.operations, ...installs, ...links];
  const present = choices.filter(({ outcome }) => ['install', 'replace', 'installed'].includes(outcome));
  const sharing = findLinks(planner, {
    skills: present.map(({ installAs: name }) => {
      const { shared } = folders.placesOf(name);
      return { name, target: shared, real: `${shared}/SKILL.md` };
    }),
    agents: intent.agents ?? [],
    directories: lock.scope === 'project' ? [lock.directory] : null,
    earlier,
  });
  const linked = links.length + sharing.links.length > 0 ? 'Link skills' : 'Add nothing';
  const added = names.length > 0 ? `Add ${nameList(names)}` : linked;
  return {
    summary: `${added} from ${label} to your ${intent.to} skills${intent.nameOnly ? ', as name only' : ''}`,
    operations: [
      ...earlier,
      ...sharing.links,
      ...editLock(planner, lock, entries),
      ...(intent.nameOnly ? nameOnly(planner, intent, names) : []),
    ],
    notes: [...archiving.notes, ...sharing.notes, ...notes],
    ...(intent.agents && { agents: intent.agents }),
    reload: PICKED_UP,
    offered: choices.map(({ skill: _, ...offered }) => offered),
  };
}

function nameOnly(planner: Planner, { to }: AddPack, names: string[]): Operation[] {
  const layer = to === 'personal' ? 'user' : 'local';
  targetOf(planner, layer);
  return claudeCode.switchSkills(planner.inventory, names, 'name-only', layer);
}
