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

function textsOf(total) {
  const sentence = fc.array(fc.constantFrom(...WORDS), { minLength: 10, maxLength: 70, size: 'max' });
  return fc.sample(sentence, { seed: 1, numRuns: total }).map((words) => `Helps ${words.join(' ')}.`);
}

const bodyOf = (text) => `## Step\n\n${text}\n\n`.repeat(8000 / text.length);

/** A setup of `total` skills and commands of about 8 kB, with a plugin, clashes, overrides and usage. */
export function generateTree(total) {
  const [files, skillUsage, skillOverrides] = [{}, {}, {}];
  for (const [index, text] of textsOf(total).entries()) {
    const name = `${WORDS[index % 15]}-${index}`;
    const content = skill(text, FIELDS[index % FIELDS.length], bodyOf(text));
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

/** `total` skills as an installer shares them: in `.agents/skills`, and linked from `.claude/skills`. */
export function generateSharedTree(total) {
  const files = {};
  for (const [index, text] of textsOf(total).entries()) {
    const [name, base] = [`${WORDS[index % 15]}-${index}`, index % 4 === 0 ? 'home/repo' : 'home'];
    const fields = `name: ${name}\n${FIELDS[index % FIELDS.length]}`.trim();
    files[`${base}/.agents/skills/${name}/SKILL.md`] = skill(text, fields, bodyOf(text));
    files[`${base}/.agents/skills/${name}/scripts/run.sh`] = '';
    files[`${base}/.claude/skills/${name}`] = { symlink: `../../.agents/skills/${name}` };
  }
  return makeTree({
    ...files,
    'home/.gemini/settings.json': { json: { security: { folderTrust: { enabled: false } } } },
  });
}
