import fc from 'fast-check';
import { CORE_SCHEMA, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { plainFields } from './plain-fields.ts';

test('what is read without a parser is what YAML reads', () => {
  const piece = fc.constantFrom('a', 'Use it', 'True', 'null', '1', ...' :#"\'[]{},&*!|>%@`-?\t\r—é\u2028\u00a0');
  const line = fc
    .tuple(fc.constantFrom('name', 'description', 'null', 'constructor'), fc.array(piece, { maxLength: 5 }))
    .map(([key, pieces]) => `${key}: ${pieces[0] === '1' ? 'x' : ''}${pieces.join('')}`);
  const blocks = fc.sample(fc.array(line, { minLength: 1, maxLength: 2 }), { seed: 1, numRuns: 20_000 });
  const plain = blocks.map((lines) => lines.join('\n')).filter(plainFields);
  expect(plain.length).toBeGreaterThan(200);
  expect(plain.map(plainFields)).toEqual(plain.map((block) => load(block, { schema: CORE_SCHEMA })));
});
