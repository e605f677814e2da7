import { expect, test } from 'vitest';
import { age, BUILT_IN_LINES, writeTranscript } from '../support/transcript.js';
import { personal, terminal } from './command.js';

test('verify says when there is nothing to compare, then shows a diff, and listing learns from the same transcript', async () => {
  const tree = terminal(personal('a'));
  expect((await tree.runJson(['verify'])).agrees).toBeNull();

  age(tree);
  writeTranscript(tree, ['- a: Other \u001b[31mtext.', ...BUILT_IN_LINES], { model: 'claude-sonnet-4-5' });
  const { out, code } = await tree.run(['verify']);
  expect(code).toBe(0);
  expect(out).toContain('sent  - a: Other \\u{1b}[31mtext.\n  now   - a: About a.');
  expect(out).toContain('the text of 13 built-in entries; the model');
  expect((await tree.run(['listing'])).out).toContain(
    'budget 8,000 (model: claude-sonnet-4-5, as in your last conversation)',
  );
});
