import { expect } from 'vitest';
import { onLinux } from '../support/system.js';
import { copy, reported } from './reported.js';

const CLAUDE = 'home/repo/.claude';

onLinux.each([
  ['lint', 'skills/lint.md.txt', 'skills/lint/SKILL.md'],
  ['ship', 'commands/ship.md.txt', 'commands/ship.md'],
])('%s: why and check name an ending after .md, and the next step works', async (name, from, to) => {
  const tree = reported('hidden-txt-ending');
  for (const { out } of await Promise.all([tree.run(['why', name]), tree.run(['check'])])) {
    expect(out).toContain('ends in .md.txt');
    expect(out).toContain(`plain text in .claude/${to}.`);
  }
  copy(tree, `${CLAUDE}/${from}`, `${CLAUDE}/${to}`);
  expect((await tree.why(name)).runs.user).toContain(to);
  expect((await tree.run(['check'])).out).not.toContain(from);
});

onLinux('a loose skill in another format is found, and data beside skills raises no warning', async () => {
  const tree = reported('hidden-txt-ending');
  tree.write({ [`${CLAUDE}/skills/tidy.markdown`]: 'Tidy.\n', [`${CLAUDE}/skills/rules.json`]: '{}\n' });
  const { out } = await tree.run(['check']);
  expect(out).toContain('.claude/skills/tidy/SKILL.md');
  expect(out).not.toContain('rules.json');
});

// ../conformance/plugin-advice.js runs the real commands.
onLinux.each(['kit', 'kit@shop', 'lint', 'kit:lint'])('%s leads to a marketplace that is not added', async (name) => {
  const tree = reported('marketplace-downloaded-not-added');
  const step = /marketplace add \S+marketplaces\/shop`, then `claude plugin install kit@shop`/;
  expect((await tree.run(['why', name])).out).toMatch(step);
  tree.write({ 'home/.claude/settings.json': { json: { enabledPlugins: { 'kit@shop': true } } } });
  expect((await tree.run(['why', name])).out).toMatch(step);
});

onLinux.each([
  ['kitt@shop', 'Did you mean kit@shop?'],
  ['kitt', 'Did you mean kit?'],
  ['kit@repository', '/plugin install kit@shop'],
  ['shop', 'shop is a marketplace'],
])('%s leads to the plugin that is offered', async (name, words) => {
  expect((await reported('plugin-name-misspelt').run(['why', name])).out).toContain(words);
});

onLinux("a skill at a plugin's top is not missed in the installed copy", async () => {
  expect((await reported('root-skill-named-by-version').run(['check'])).out).not.toContain('wrong-place');
});
