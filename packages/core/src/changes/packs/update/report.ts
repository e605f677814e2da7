// What an update would do, for the terminal, JSON and the page alike.
import { groupBy } from '../../../base/collections.ts';
import { type Label, plural } from '../../../base/format.ts';
import type { IntentOf } from '../../../model/intent.ts';
import type { OwnScope } from '../../../model/scopes.ts';
import { folderNameOf } from '../../../packs/lock-files.ts';
import { pathOutsideProject, sourceLabel } from '../../../packs/sources/parse-source.ts';
import { nameInSource } from '../new-entry.ts';
import { type Decision, needsChoice, type UpdateOutcome } from './decide.ts';
import { type Differences, differencesOf } from './differences.ts';
import { writableUpdates } from './file-operations.ts';
import type { Collision, CollisionCause } from './merge-folders.ts';
import type { UpdateInputs } from './targets.ts';

/** Where the user has yet to choose, the differences are those of taking the source's version. */
export interface SkillUpdate extends Differences {
  /** Its `key` in the intent, where a choice is set. */
  key: string;
  name: string;
  file: string;
  outcome: UpdateOutcome;
  label: Label;
  /** Whether it takes a choice, be it made or not. */
  hasChoice: boolean;
  /** Whether it stays as it is until the user chooses. */
  isWaiting: boolean;
  /** Sentences. */
  reasons: string[];
}

/** The skills that one lock file has from one source. */
export interface PackUpdate {
  name: string;
  scope: OwnScope;
  /** As it can be typed for `add`. */
  source: string;
  /** The id with which `add-pack` can install `newSkills`. */
  fetched: string;
  commit: string | null;
  notes: string[];
  skills: SkillUpdate[];
  /** What the source offers and the lock file lacks. An update never adds them. */
  newSkills: { name: string; description: string }[];
}

export interface UpdateReport {
  headline: string;
  packs: PackUpdate[];
}

const LABELS: Record<UpdateOutcome, Label> = {
  'up-to-date': { text: 'Up to date', tone: 'quiet' },
  updated: { text: 'New version', tone: 'good' },
  merged: { text: 'New version, with your edits kept', tone: 'good' },
  collides: { text: 'Left as it is: your edits collide with the new version', tone: 'warn' },
  'unknown-base': { text: 'Left as it is: cannot tell your edits from theirs', tone: 'warn' },
  'kept-mine': { text: 'Yours is kept, and this version is not offered again', tone: 'info' },
  'took-theirs': { text: 'New version, and yours goes to the archive', tone: 'info' },
  unreadable: { text: 'Left as it is: it cannot be read', tone: 'bad' },
  unwritable: { text: 'Left as it is: it cannot be written', tone: 'bad' },
  gone: { text: 'Left as it is: the source no longer has it', tone: 'warn' },
};

const CAUSES: Record<CollisionCause, string> = {
  'same-lines': 'you and the source changed the same lines',
  'not-text': 'you and the source both changed it, and it cannot be merged as text',
  'both-added': 'you and the source both added it',
  'deleted-here': 'you deleted it, and the source changed it',
  'deleted-there': 'you changed it, and the source deleted it',
  'same-place': 'you and the source have different things in that place',
  'front-matter': 'your edits and theirs together would break its front matter',
};

const describeCollision = ({ path, cause, lines }: Collision): string =>
  `${path}: ${CAUSES[cause]}${lines ? ` (at ${lines.slice(0, 10).join(', ')})` : ''}.`;

export function updateReport(inputs: UpdateInputs, intent: IntentOf<'update-pack'>): UpdateReport {
  const groups = groupBy(
    writableUpdates(inputs, intent),
    ({ source, target }) => `${source.fetched.id} ${target.lockFile.file}`,
  );
  const packs = [...groups.values()].map((decisions) => packUpdate(inputs, decisions));
  return { headline: headlineOf(packs.flatMap(({ skills }) => skills)), packs };
}

function packUpdate(inputs: UpdateInputs, decisions: [Decision, ...Decision[]]): PackUpdate {
  const [{ target, source: searched }] = decisions;
  const { id, source, commit } = searched.fetched;
  const outside = pathOutsideProject(inputs.open, target.lockFile, source);
  const installed = new Set([
    ...target.lockFile.entries.map(({ name }) => folderNameOf(name)),
    ...decisions.map(({ theirs }) => theirs?.folderName),
  ]);
  return {
    name: target.pack,
    scope: target.lockFile.scope,
    source: sourceLabel(source),
    fetched: id,
    commit,
    notes: [
      ...(source.kind === 'git' && source.ref ? [`It follows ${source.ref}, as it was installed.`] : []),
      ...(outside ? [`The project's lock file has this read from ${outside}, which is outside the project.`] : []),
    ],
    skills: decisions.map((decision) => skillUpdate(inputs, decision)),
    newSkills: searched.skills
      .filter(({ folderName }) => !installed.has(folderName))
      .map(({ name, description }) => ({ name, description })),
  };
}

function skillUpdate(inputs: UpdateInputs, decision: Decision): SkillUpdate {
  const { target, theirs, outcome, versions, collisions, fault } = decision;
  const { key, skill, entry } = target;
  const hasChoice = needsChoice(outcome) || outcome === 'kept-mine' || outcome === 'took-theirs';
  const [version] = outcome === 'kept-mine' ? [] : versions;
  const details = theirs && outcome !== 'up-to-date' ? theirs : undefined;
  const reasons = [
    fault,
    ...collisions.map(describeCollision),
    hasChoice && collisions.length === 0 && 'The version that was installed was not found, so nothing can be merged.',
    details && entry.skillPath && entry.skillPath !== details.skillPath && `It has moved to ${details.skillPath}.`,
    details && details.name !== nameInSource(entry) && `The source calls it ${details.name}. It keeps its name here.`,
    ...(details?.leftOut ?? []).map(({ path, because }) => `${path} is left out: ${because}.`),
  ];
  return {
    key,
    name: skill.name,
    file: skill.file,
    outcome,
    label: LABELS[outcome],
    hasChoice,
    isWaiting: needsChoice(outcome),
    reasons: reasons.flatMap((reason) => reason || []),
    ...(version ? differencesOf(inputs, target, version) : { description: null, newRights: [], files: [] }),
  };
}

function headlineOf(skills: SkillUpdate[]): string {
  const parts: [UpdateOutcome[], string][] = [
    [['updated', 'merged', 'took-theirs'], 'with a new version'],
    [['collides', 'unknown-base'], 'waiting for your choice'],
    [['kept-mine'], 'kept as yours'],
    [['gone'], 'gone from the source'],
    [['unreadable'], 'not read'],
    [['unwritable'], 'not writable'],
    [['up-to-date'], 'up to date'],
  ];
  const counts = parts.flatMap(([outcomes, words]) => {
    const { length } = skills.filter(({ outcome }) => outcomes.includes(outcome));
    return length > 0 ? `${plural(length, 'skill')} ${words}` : [];
  });
  return counts.length > 0 ? `${counts.join(', ')}.` : 'No skill was compared with its source.';
}
