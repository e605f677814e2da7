import fc from 'fast-check';
import { makeTree, skill } from '../support/tree.js';

const WORDS = `review deploy test build schema migrate query cache index release design audit customer payment report
  when someone asks for the a of with and to use this before after changes files — café`.split(/\s+/);
const PLUGIN = 'home/.claude/plugins/cache/shop/kit/1.0.0';
const PLACES = [...Array(11).fill('home/.claude'), ...Array(5).fill('home/repo/.claude'), ...Array(4).fill(PLUGIN)];
const FIELDS = [
  '',
  '',
  '',
  'allowed-tools: Read, Grep',
  'metadata:\n  version: 1.0.0',
  'argument-hint: [file] | [all]',
];

/** A setup of `total` skills and commands of about 8 kB, with a plugin, clashes, overrides and usage. */
export function generateTree(total) {
  const sentence = fc.array(fc.constantFrom(...WORDS), { minLength: 10, maxLength: 70, size: 'max' });
  const texts = fc.sample(sentence, { seed: 1, numRuns: total }).map((words) => `Helps ${words.join(' ')}.`);
  const [files, skillUsage, skillOverrides] = [{}, {}, {}];
  for (const [index, text] of texts.entries()) {
    const name = `${WORDS[index % 15]}-${index}`;
    const content = skill(text, FIELDS[index % FIELDS.length], `## Step\n\n${text}\n\n`.repeat(8000 / text.length));
    const place = (base) => {
      if (index % 9 >= 5) files[`${base}/commands/${name}.md`] = content;
      else
        Object.assign(files, {
          [`${base}/skills/${name}/SKILL.md`]: content,
          [`${base}/skills/${name}/scripts/run.sh`]: '',
        });
    };
    place(PLACES[index % PLACES.length]);
    if (index % 20 === 2) place('home/repo/.claude');
    if (index % 4 === 0)
      skillUsage[name] = { usageCount: 1 + (index % 97), lastUsedAt: Date.now() - (index % 60) * 86_400_000 };
    if (index % 25 === 7) skillOverrides[name] = 'name-only';
  }
  return makeTree({
    ...files,
    'home/.claude.json': { json: { skillUsage } },
    'home/.claude/settings.json': { json: { enabledPlugins: { 'kit@shop': true }, skillOverrides } },
    'home/.claude/plugins/installed_plugins.json': {
      json: { version: 2, plugins: { 'kit@shop': [{ scope: 'user', installPath: `$ROOT/${PLUGIN}` }] } },
    },
    'home/.claude/plugins/known_marketplaces.json': { json: { shop: { installLocation: '$ROOT/shop' } } },
    'shop/.claude-plugin/marketplace.json': {
      json: { name: 'shop', owner: { name: 'Example' }, plugins: [{ name: 'kit', source: './kit' }] },
    },
  });
}
