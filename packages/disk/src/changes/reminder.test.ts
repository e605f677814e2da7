import { describe, expect, test } from 'vitest';
import { LOCAL, POLICY, SECRET, scratch, USER } from '../../test/scratch.js';

const theirs = { hooks: [{ type: 'command', command: `notify ${SECRET}` }] };
const reminder = (isOn, layer = 'user') => ({ type: 'reminder', layer, isOn });
const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;

describe.each([
  ['no hooks', pretty({ model: 'opus' })],
  ['hooks for another event', pretty({ hooks: { Stop: [theirs] }, model: 'opus' })],
  ['hooks for this event', pretty({ hooks: { UserPromptSubmit: [theirs, theirs] } })],
  ['one line', JSON.stringify({ hooks: { UserPromptSubmit: [theirs] } })],
  ['a byte order mark and CRLF', `\uFEFF${pretty({ hooks: { Stop: [theirs] } }).replaceAll('\n', '\r\n')}`],
])('a file with %s', (_, before) => {
  const parsed = (text) => JSON.parse(text.replace('\uFEFF', ''));

  test('gains one entry, once, and removing it restores the bytes', async () => {
    const tree = scratch({ [USER]: before });
    await tree.change(reminder(true));
    expect((await tree.change(reminder(true))).id).toBeNull();
    const { hooks = {}, ...rest } = parsed(before);
    const added = { hooks: [{ type: 'command', command: expect.stringContaining('consider each skill') }] };
    expect(parsed(tree.read(USER))).toEqual({
      ...rest,
      hooks: { ...hooks, UserPromptSubmit: [...(hooks.UserPromptSubmit ?? []), added] },
    });

    await tree.change(reminder(false));
    expect(tree.read(USER)).toBe(before);
    expect(tree.read('data/history/1.json') + tree.read('data/history/2.json')).not.toContain(SECRET);
  });
});

test('undo keeps a hook that was added since, and removes a file that it made', async () => {
  const tree = scratch({});
  const picture = tree.picture();
  await tree.change(reminder(true, 'local'));
  await tree.undo();
  expect(tree.picture()).toEqual(picture);

  await tree.change(reminder(true, 'local'));
  const [ours] = tree.json(LOCAL).hooks.UserPromptSubmit;
  tree.write({ [LOCAL]: { json: { hooks: { UserPromptSubmit: [ours, theirs, ours] } } } });
  await tree.undo();
  expect(tree.json(LOCAL)).toEqual({ hooks: { UserPromptSubmit: [theirs] } });
});

test.each([
  [USER, { disableAllHooks: true }],
  [POLICY, { allowManagedHooksOnly: true }],
])('it is refused where %s turns hooks off', async (file, json) => {
  const tree = scratch({ [file]: { json } });
  await expect(tree.change(reminder(true))).rejects.toThrow(`${tree.path(file)} turns your hooks off`);
});
