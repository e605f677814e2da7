import { randomSkillText } from './skill-text.js';

const FOLDER = 'home/.claude/plugins';
const MARKETPLACE = `${FOLDER}/marketplaces/shop`;

/** The files of these plugins, installed from one marketplace. */
export function randomPlugins(dice, plugins, names) {
  if (plugins.length === 0) return {};
  const { chance, pick, several } = dice;
  const rootOf = (plugin) => `${FOLDER}/cache/shop/${plugin}/1.0.0`;
  const record = (plugin) => ({ scope: 'user', installPath: `$ROOT/${rootOf(plugin)}`, version: '1.0.0' });
  const files = {
    [`${FOLDER}/installed_plugins.json`]: {
      json: { version: 2, plugins: Object.fromEntries(plugins.map((plugin) => [`${plugin}@shop`, [record(plugin)]])) },
    },
    [`${FOLDER}/known_marketplaces.json`]: {
      json: {
        shop: {
          source: { source: 'github', repo: 'example/shop' },
          installLocation: `$ROOT/${MARKETPLACE}`,
          lastUpdated: '2026-01-01T00:00:00.000Z',
        },
      },
    },
    [`${MARKETPLACE}/.claude-plugin/marketplace.json`]: {
      json: { name: 'shop', owner: { name: 'Shop' }, plugins: plugins.map((name) => ({ name, source: `./${name}` })) },
    },
  };
  for (const plugin of plugins) {
    const root = rootOf(plugin);
    if (chance(0.8)) files[`${root}/.claude-plugin/plugin.json`] = { json: { name: chance(0.8) ? plugin : 'kit' } };
    const paths = several(1, 4, () => (chance(0.7) ? `skills/${pick(names)}/SKILL.md` : `commands/${pick(names)}.md`));
    for (const path of paths) files[`${root}/${path}`] = randomSkillText(dice, names);
  }
  return files;
}
