import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRepository } from '../support/sources.js';
import { terminal } from '../terminal/command.js';
import { LAYOUTS_FILE, layoutOf, SOURCE } from './skills-layouts.js';

describe.each(Object.entries(JSON.parse(fs.readFileSync(LAYOUTS_FILE, 'utf8'))))('for the %s', (scope, layouts) => {
  function setUp(files) {
    const tree = terminal(files);
    const { path } = makeRepository(tree, 'acme/kit', SOURCE);
    return { ...tree, add: () => tree.runJson(['add', path, '--scope', scope, '--yes']) };
  }

  test('add leaves what the skills CLI leaves', async () => {
    const tree = setUp({});
    await tree.add();
    expect(layoutOf(tree)).toEqual(layouts.linked);
  });

  test.each(Object.keys(layouts))('its %s install counts as installed, and can be removed', async (kind) => {
    const tree = setUp(layouts[kind]);
    expect((await tree.add()).skills.map(({ outcome }) => outcome)).toEqual(['installed', 'installed']);
    await tree.run(['remove', 'kit', '--yes']);
    expect(Object.values(layoutOf(tree))).toMatchObject([
      { json: { skills: expect.toSatisfy((skills) => Object.keys(skills).length === 0) } },
    ]);
  });
});
