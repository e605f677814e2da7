import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { age, BUILT_IN_LINES, writeTranscript } from '../../../../e2e/support/transcript.js';
import { overrides, personal, scratch, skill, USER } from '../../test/scratch.js';
import { verifyListing } from './verify-listing.ts';

const OWN = ['- a: About a.', '- b: About b.'];
const SENT = [...OWN, ...BUILT_IN_LINES];

function setUp(files = personal('a', 'b')) {
  const tree = scratch(files);
  age(tree);
  async function read(request = {}) {
    const [workspace, full] = [tree.open(), { project: tree.project, ...request }];
    await workspace.readTranscripts(full, 'full');
    const verification = verifyListing(workspace, full);
    const { entries, budget } = workspace.inventory(full).listing;
    return {
      ...verification,
      codes: verification.causes.map(({ code }) => code),
      lines: entries.map(({ line }) => line),
      budget,
    };
  }
  return { ...tree, read };
}

describe('verify', () => {
  test('with no transcript it claims nothing', async () => {
    expect(await setUp().read()).toMatchObject({ agrees: null, compared: 0 });
  });

  test('it agrees, and does not count what it learnt from that transcript', async () => {
    const tree = setUp();
    writeTranscript(tree, SENT);
    const result = await tree.read();
    expect(result).toMatchObject({ agrees: true, compared: 2, lines: SENT, learnt: { model: 'claude-opus-5-6' } });
    expect(result.learnt.builtIns).toHaveLength(13);
    expect(JSON.stringify(result)).not.toContain('private');
  });

  test('learnt entries alone are no agreement', async () => {
    const tree = setUp({});
    writeTranscript(tree, BUILT_IN_LINES);
    expect((await tree.read()).agrees).toBeNull();
  });

  test.each([
    [
      'an edit',
      (tree) => tree.write({ 'home/.claude/skills/a/SKILL.md': skill('Edited.') }),
      'home/.claude/skills/a/SKILL.md',
    ],
    ['a new skill', (tree) => tree.write(personal('c')), 'home/.claude/skills/c/SKILL.md'],
    ['a removal', (tree) => fs.rmSync(tree.path('home/.claude/skills/b'), { recursive: true }), 'home/.claude/skills'],
    ['an override', (tree) => tree.write({ [USER]: overrides({ a: 'name-only' }) }), USER],
  ])('%s is named with its file', async (_, change, file) => {
    const tree = setUp();
    writeTranscript(tree, SENT);
    change(tree);
    expect(await tree.read()).toMatchObject({
      agrees: false,
      causes: [{ code: 'files-changed', files: [tree.path(file)] }],
    });
  });

  test('a change elsewhere is no excuse for a difference', async () => {
    const tree = setUp();
    writeTranscript(tree, ['- a: Something else.', ...SENT.slice(1)]);
    tree.write({
      'home/.claude/skills/b/SKILL.md': skill('About b.', '', 'Another body.'),
      [USER]: { json: { theme: 'dark' } },
    });
    const { agrees, differences } = await tree.read();
    expect(agrees).toBe(false);
    expect(differences).toEqual([
      { name: 'a', sent: '- a: Something else.', predicted: '- a: About a.', cause: 'unknown' },
    ]);
  });

  test('another order is a difference', async () => {
    const tree = setUp();
    writeTranscript(tree, [...OWN.toReversed(), ...BUILT_IN_LINES]);
    expect((await tree.read()).codes).toEqual(['unknown']);
  });

  describe('over budget', () => {
    const text = 'x'.repeat(1400);
    const names = [...'abcdef'];
    const files = Object.fromEntries(names.map((name) => [`home/.claude/skills/${name}/SKILL.md`, skill(text)]));
    const sentWithout = (...bare) => [
      ...names.map((name) => (bare.includes(name) ? `- ${name}` : `- ${name}: ${text}`)),
      ...BUILT_IN_LINES,
    ];

    test('the model is learnt where nothing names one, and is the cause where something does', async () => {
      const tree = setUp(files);
      writeTranscript(tree, sentWithout('f'), { model: 'claude-sonnet-4-5' });
      expect(await tree.read()).toMatchObject({ agrees: true, budget: { columns: 8000, isLearnt: true } });
      expect(await tree.read({ model: 'opus' })).toMatchObject({ agrees: false, codes: ['model'] });
    });

    test('usage that moved on is the cause', async () => {
      const tree = setUp(files);
      writeTranscript(tree, sentWithout('f'), { model: 'claude-sonnet-4-5' });
      tree.write({ 'home/.claude.json': { json: { skillUsage: { f: { usageCount: 1, lastUsedAt: Date.now() } } } } });
      expect((await tree.read()).codes).toEqual(['usage']);
    });

    test('a budget that no file explains is put down to the shell, but texts that no budget explains are not', async () => {
      const tree = setUp(files);
      writeTranscript(tree, sentWithout('d', 'e', 'f'));
      expect((await tree.read()).codes).toEqual(['shell-environment']);
      writeTranscript(tree, sentWithout('a'));
      expect((await tree.read()).codes).toEqual(['unknown']);
    });
  });
});

describe('learning', () => {
  test.each([
    ['another project', { cwd: '/elsewhere' }],
    ['a subagent', { isSidechain: true }],
    ['an older version, weeks ago', { version: '2.0.1', hoursAgo: 500, model: 'claude-sonnet-4-5' }],
  ])('a transcript of %s changes no prediction', async (_, facts) => {
    const tree = setUp();
    const before = await tree.read();
    writeTranscript(tree, SENT, facts);
    const { lines, budget } = await tree.read();
    expect({ lines, budget }).toEqual({ lines: before.lines, budget: before.budget });
  });

  test('a skill that was deleted since never passes for a built-in entry', async () => {
    const tree = setUp();
    writeTranscript(
      tree,
      [...OWN, '- deleted: Mine.', '- loop: Mine too.', ...BUILT_IN_LINES.filter((line) => !line.startsWith('- loop'))],
      { version: '2.9.0' },
    );
    fs.utimesSync(tree.path('home/.claude/skills'), new Date(), new Date());
    const { lines } = await tree.read();
    expect(lines.join('\n')).not.toContain('Mine');
    expect(lines).toContainEqual(expect.stringMatching(/^- loop: \[built-in text/));
  });

  test("a newer version's own built-in entries replace the shipped ones", async () => {
    const tree = setUp();
    const sent = [
      ...OWN,
      '- first: New.',
      ...BUILT_IN_LINES.slice(0, 3),
      '- middle: New,\n- with a line break.',
      ...BUILT_IN_LINES.slice(4),
    ];
    writeTranscript(tree, sent, { version: '2.9.0' });
    expect(await tree.read()).toMatchObject({ agrees: true, compared: 2, lines: sent });
  });

  test('a built-in entry that was off then, and is on now, falls back on the shipped table', async () => {
    const tree = setUp();
    writeTranscript(
      tree,
      SENT.filter((line) => !line.startsWith('- dataviz')),
    );
    tree.write({ [USER]: overrides({}) });
    const { lines, codes } = await tree.read();
    expect(lines[2]).toMatch(/^- dataviz: \[built-in text/);
    expect(codes).toEqual(['files-changed']);
  });

  test('synced skills that were listed load, though no sign-in can be seen', async () => {
    const synced = (name) => ({ [`home/.claude/skills/synced/org_account/${name}/SKILL.md`]: skill('Synced.') });
    const tree = setUp({ ...personal('a', 'b'), ...synced('on'), ...synced('off') });
    writeTranscript(tree, [...SENT, '- anthropic-skills:on: Synced.']);
    expect(await tree.read()).toMatchObject({ agrees: true, compared: 2, learnt: { synced: ['anthropic-skills:on'] } });
  });
});

describe('reading', () => {
  test('the newest listing counts, not the newest file', async () => {
    const tree = setUp();
    writeTranscript(tree, SENT, { name: 'new' });
    writeTranscript(tree, ['- a: Old.'], { name: 'resumed', hoursAgo: 5 });
    expect((await tree.read()).agrees).toBe(true);
  });

  test('a huge line, noise and half a last line are passed over, and what is appended is picked up', async () => {
    const tree = setUp();
    const file = writeTranscript(tree, SENT, { filler: 'x'.repeat(20_000_000) });
    const later = fs.readFileSync(writeTranscript(tree, ['- a: Later.'], { name: 'spare', hoursAgo: 0.5 }), 'utf8');
    fs.rmSync(file.replace('one.jsonl', 'spare.jsonl'));
    const half = later.indexOf('Later');
    fs.appendFileSync(file, `"skill_listing" is not JSON\n${later.slice(0, half)}`);

    const [workspace, request] = [tree.open(), { project: tree.project }];
    await workspace.readTranscripts(request, 'full');
    expect(verifyListing(workspace, request).agrees).toBe(true);
    fs.appendFileSync(file, later.slice(half));
    expect(await workspace.readTranscripts(request, 'full')).toBe(true);
    expect(verifyListing(workspace, request).differences[0].sent).toBe('- a: Later.');
  });

  test('records of any shape never make it fail, nor agree', async () => {
    const tree = setUp();
    const file = writeTranscript(tree, []);
    const anything = fc.jsonValue({ maxDepth: 2 });
    const attachment = fc.record({
      type: fc.constantFrom('skill_listing', 'model', 'environment'),
      content: fc.oneof(anything, fc.constantFrom('', '- ', '- loop\n- init: …', '- a\n- a')),
      names: anything,
      identity: anything,
      snapshot: anything,
      isInitial: fc.constant(true),
    });
    const record = fc.record({
      attachment,
      cwd: fc.constant(tree.project),
      timestamp: fc.constant(new Date().toISOString()),
      version: anything,
      requestedModel: anything,
    });
    const property = fc.asyncProperty(fc.array(record, { maxLength: 4 }), async (records) => {
      fs.writeFileSync(file, records.map((one) => JSON.stringify(one)).join('\n'));
      expect((await tree.read()).agrees).not.toBe(true);
    });
    await fc.assert(property, { seed: 3, numRuns: 150 });
  });
});
