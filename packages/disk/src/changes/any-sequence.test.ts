import fs from 'node:fs';
import { plan, Refusal } from '@skillscope/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overrides, PLUGIN, personal, scratch, skill, TEAM, USER } from '../../test/scratch.js';
import { applyIntent, previewIntent } from '../intents.ts';
import { plannerFor } from '../writing.ts';
import { previewFilesOf } from './preview-files-of.ts';

const PROFILE = { format: 1, name: 'work', skillOverrides: { twin: 'off' }, enabledPlugins: { 'kit@shop': false } };

const FILES = {
  'data/profiles/work.json': { json: PROFILE },
  ...PLUGIN,
  ...personal('a', 'twin'),
  [USER]: { json: { enabledPlugins: { 'kit@shop': true }, skillOverrides: { a: 'name-only' } } },
  [TEAM]: '{\r\n\t"skillOverrides": {"b": "off",}\r\n}',
  'home/repo/.claude/settings.local.json': overrides({ c: 'user-invocable-only', gone: 'off' }),
  'home/.claude/skills/b/SKILL.md': '\uFEFF---\r\nname: b\r\ndescription: Windows.\r\n---\r\nBody\r\n',
  'home/.claude/skills/b/run.sh': '#!/bin/sh\n',
  'home/.claude/skills/b/inner': { symlink: 'run.sh' },
  'home/.claude/skills/b/outer': { symlink: '../../../dots/notes.md' },
  'home/.claude/skills/linked': { symlink: '../../dots/linked' },
  'home/.claude/skills/dangling': { symlink: 'nowhere' },
  'home/.claude/commands/git/c.md': skill('A command.'),
  'home/dots/linked/SKILL.md': skill('Linked.', 'name: linked'),
  'home/dots/notes.md': 'Notes.',
  'home/repo/.claude/skills/a/SKILL.md': skill('The project has one too.', 'name: second'),
  'home/repo/.claude/skills/twin/SKILL.md': skill('About twin.'),
  'home/repo/.claude/commands/c.md': skill('Another command.'),
};

const NAMES = ['a', 'b', 'B', 'new', 'other', 'git:new', 'bad name'];
const PLACES = ['personal', 'project'];

/** An intent for the files as they are now, picked by three numbers. */
function intentFor(tree, [kind, first, second]) {
  const skills = tree.inventory().skills.filter(({ file }) => file);
  const { id, name, file } = skills[first % skills.length];
  const [newName, to, layer] = [NAMES[second % NAMES.length], PLACES[second % 2], ['user', 'local'][second % 2]];
  const base = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const intents = [
    { type: 'rename', id, name: newName },
    { type: 'archive', ids: [id] },
    { type: 'restore', archived: 1 + (second % 2) },
    { type: 'transfer', id, to, keepsOriginal: false },
    { type: 'transfer', id, to, keepsOriginal: true },
    { type: 'make-skill', id },
    { type: 'clear-duplicates' },
    {
      type: 'keep-only',
      plugin: 'kit@shop',
      ids: skills.filter(({ plugin }) => plugin).map((found) => found.id),
      to,
      layer: 'local',
    },
    { type: 'set-field', ids: [id], field: 'disable-model-invocation', value: true },
    { type: 'save', id, base, text: `${base.replace('.', ', edited 🙂.')}More.\n` },
    { type: 'create', to, name: newName, description: 'Use when: #new', whenToUse: '' },
    { type: 'set-state', names: [name], state: 'off', layer },
    { type: 'remove-overrides', entries: [{ file: tree.path(USER), name: 'a' }] },
    { type: 'repair-settings', file: tree.path(TEAM) },
    { type: 'accept', name, isAccepted: true },
    {
      type: 'fit',
      layer,
      cuts: [
        { name, state: 'name-only' },
        { name: 'kit@shop', state: 'off' },
      ],
      fraction: [null, 0.02, 0.5][first % 3],
    },
    { type: 'pin', name: NAMES[first % 2], isPinned: second % 3 > 0 },
    { type: 'save-profile', name: 'work' },
    { type: 'import-profile', text: JSON.stringify({ ...PROFILE, skillOverrides: { [name]: 'off' } }) },
    { type: 'remove-profile', name: 'work' },
    { type: 'apply-profile', name: 'work', layer },
  ];
  return intents[kind % intents.length];
}

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

const comparable = ({ skills, listing, snapshot }) => ({
  skills,
  lines: listing.entries.map(({ line }) => line),
  problems: snapshot.problems,
});

test('each preview equals the inventory after applying, and undoing any sequence restores the tree exactly', async () => {
  const applied = new Set();
  const pick = fc.tuple(fc.nat(), fc.nat(), fc.nat());
  const property = fc.asyncProperty(fc.array(fc.noBias(pick), { minLength: 4, maxLength: 10 }), async (picks) => {
    const tree = scratch(FILES);
    fs.chmodSync(tree.path('home/.claude/skills/b/run.sh'), 0o751);
    fs.chmodSync(tree.path('home/.claude/skills/a'), 0o700);
    const workspace = tree.open();
    const request = { project: tree.project };
    const pictures = [];

    for (const numbers of picks) {
      const [intent, before] = [intentFor(tree, numbers), tree.picture()];
      const preview = unlessRefused(() => previewIntent(workspace, request, intent));
      if (!preview) continue;
      const { operations } = plan(plannerFor(workspace, workspace.inventory(request)), intent);
      const promised = workspace.inventory(request, previewFilesOf(workspace.files, operations).open);
      expect(tree.picture()).toEqual(before);

      const { id } = await applyIntent(workspace, request, intent, { previewed: preview.fingerprint });
      expect(comparable(tree.inventory())).toEqual(comparable(promised));
      expect(comparable(workspace.inventory(request))).toEqual(comparable(promised));
      if (id !== null) pictures.push(before);
      if (id !== null) applied.add(intent.type);
    }
    for (const picture of pictures.toReversed()) {
      await tree.undo();
      expect(tree.picture()).toEqual(picture);
    }
    expect(['data/archive', 'data/pinned.jsonl'].filter(tree.exists)).toEqual([]);
    expect(tree.json('data/profiles/work.json')).toEqual(PROFILE);
  });
  await fc.assert(property, { seed: 4, numRuns: 90 });
  expect(applied.size).toBe(20);
}, 60_000);
