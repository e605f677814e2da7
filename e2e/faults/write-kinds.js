import { fetchSource, fetchUpdates } from '../../packages/disk/src/index.ts';
import { hasOtherDisk } from '../support/system.js';
import { PLUGIN, skill, TEAM, USER } from '../terminal/command.js';
import { rig } from './write-rig.js';

const MINE = 'home/.claude/skills/a';

const FILES = {
  ...PLUGIN,
  [USER]: { json: { enabledPlugins: { 'kit@shop': true }, skillOverrides: { a: 'name-only' } } },
  [TEAM]: '{ "model": "opus", }',
  [`${MINE}/SKILL.md`]: skill('About a.', 'name: a'),
  [`${MINE}/outer`]: { symlink: '../../../notes.md' },
  'home/notes.md': 'Notes.',
  'kit/one/SKILL.md': skill('One.', 'name: one'),
  'kit/two/SKILL.md': skill('Two.', 'name: two'),
};

const idOf = (tree, name) => tree.inventory().skills.find((found) => found.name === name).id;
const archive = (tree) => ({ type: 'archive', ids: [idOf(tree, 'a')] });

/**
 * One change for each way through the operations. Every other intent is made of the same steps as one of these.
 * `command` is the same change in the terminal, where there is one, and `first` is a change that it builds on.
 */
export const KINDS = [
  {
    name: 'a key in a new file, with its line for git',
    intent: () => ({ type: 'set-state', state: 'off', names: ['a'], layer: 'local' }),
    command: () => ['set', 'off', 'a'],
  },
  {
    name: 'two sections of one file',
    intent: () => ({ type: 'fit', layer: 'user', cuts: [{ name: 'a', state: 'off' }], fraction: 0.02 }),
  },
  {
    name: "a switch in another agent's new file",
    intent: () => ({ type: 'set-agent-state', agent: 'opencode', names: ['a'], isOn: false, scope: 'personal' }),
  },
  { name: 'an edit of a text', intent: (tree) => ({ type: 'repair-settings', file: tree.path(TEAM) }) },
  {
    name: 'a new file in new folders',
    intent: () => ({ type: 'create', to: 'project', name: 'new', description: 'New.', whenToUse: '' }),
  },
  {
    name: 'an edit, a move and a key',
    intent: (tree) => ({ type: 'rename', id: idOf(tree, 'a'), name: 'z' }),
    command: (tree) => ['rename', tree.path(MINE), 'z'],
  },
  {
    name: 'a move that rewrites a link',
    intent: (tree) => ({ type: 'transfer', id: idOf(tree, 'a'), to: 'project', keepsOriginal: false }),
  },
  {
    name: 'a copy and a key',
    intent: (tree) => ({
      type: 'keep-only',
      plugin: 'kit@shop',
      ids: [idOf(tree, 'kit:tool')],
      to: 'personal',
      layer: 'user',
    }),
  },
  {
    name: 'a new file and a move to another file system',
    onOtherDisk: hasOtherDisk,
    intent: archive,
    command: (tree) => ['archive', tree.path(MINE)],
  },
  {
    name: 'installed folders, links and a lock file',
    intent: async (tree) => ({
      type: 'add-pack',
      fetched: (await fetchSource(tree.open(), tree.path('kit'))).id,
      to: 'project',
    }),
  },
  {
    name: 'an update that edits one file and brings another from a second file system',
    onOtherDisk: hasOtherDisk,
    async intent(tree) {
      const { id } = await fetchSource(tree.open(), tree.path('kit/one'));
      await tree.change({ type: 'add-pack', fetched: id, to: 'project' });
      tree.write({ 'kit/one/SKILL.md': skill('Newer.', 'name: one'), 'kit/one/docs/new.md': 'New.' });
      return (await fetchUpdates(tree.open(), { project: tree.project })).intent;
    },
  },
  { name: 'a move and the removal of a file', first: archive, intent: () => ({ type: 'restore', archived: 1 }) },
];

/** A tree that is ready for this kind of change, with its states before and after it. */
export async function rigFor(kind) {
  const tree = rig(FILES, kind);
  if (kind.first) await tree.change(kind.first(tree));
  const state = () => ({ files: tree.picture(), changes: tree.standing() });
  const [intent, before] = [await kind.intent(tree), state()];
  await tree.change(intent);
  const after = state();
  await tree.undo();
  return { ...tree, intent, state, before, after };
}
