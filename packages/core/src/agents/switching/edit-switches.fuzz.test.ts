import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/fuzzing.js';
import { applySplices, invertSplices } from '../../base/splices.ts';
import { editSwitches, switchesIn } from './edit-switches.ts';

const JSON_GAPS = ['', '', ' ', '\n  ', '\r\n\t', ' // note, ]\n', '/* note, } */', '\n\n// note "\n'];
const TOML_GAPS = ['', '', ' ', '\n  ', '\r\n', ' # note, ]\n'];
const TOML_LINE_ENDS = ['\n', '\n', '\r\n', '\n\n  ', ' # note ]]\n', '\n# note\n'];

/** Each `~` in a layout becomes white space or a comment. */
const LAYOUTS = [
  ['gemini', JSON_GAPS, '~{~"key": "secret"~,~"skills": {~"disabled": [~"a"~,~"b"~,~"a"~]~}~}~'],
  ['gemini', JSON_GAPS, '~{~"skills": {~}~,~"key": "secret"~}~'],
  ['copilot', JSON_GAPS, '~{~"disabledSkills": [~"a"~,~]~,~"key": "secret"~,~}~'],
  ['copilot', JSON_GAPS, '~{~}~'],
  ['opencode', JSON_GAPS, '~{~"permission": {~"skill": {~"a": "deny"~,~"b": "ask"~}~,~"bash": "secret"~}~}~'],
  [
    'codex',
    TOML_GAPS,
    'skills.config = [~{ name = "a", enabled = false }~,~{ name = "b", enabled = true }~]\nkey = "secret"',
  ],
  [
    'codex',
    TOML_LINE_ENDS,
    '[[skills.config]]~name = "a"~enabled = false~[mcp]~key = "secret"~[[skills.config]]~enabled = true~name = "b"~',
  ],
];
const VALUES = { codex: false, gemini: true, copilot: true, opencode: 'deny' };

test.each(LAYOUTS)('keeps comments, stores no other text and can be reversed: %s, layout %#', (agent, gaps, layout) => {
  const file = { agent, file: 'settings' };
  const fills = fc.array(fc.constantFrom(...gaps), { minLength: 20, maxLength: 20 });
  const wanted = fc.uniqueArray(fc.tuple(fc.constantFrom(...'abcd'), fc.boolean()), { selector: ([name]) => name });
  const property = fc.property(fills, wanted, (chosen, changes) => {
    let index = 0;
    const before = layout.replaceAll('~', () => chosen[index++]);
    const edits = changes.map(([name, isSet]) => {
      const key = agent === 'codex' ? `name = "${name}"` : name;
      return { key, from: switchesIn(file, before).get(key), to: isSet ? VALUES[agent] : undefined };
    });
    const { text, rounds } = editSwitches(file, before, edits, 'to');
    expect(text.match(/note/g)).toEqual(before.match(/note/g));
    expect(JSON.stringify(rounds)).not.toMatch(/note|secret/);
    expect(rounds.map(invertSplices).reduceRight(applySplices, text)).toBe(before);
    expect(switchesIn(file, editSwitches(file, text, edits, 'from').text)).toEqual(switchesIn(file, before));
  });
  fc.assert(property, runs(150));
});
