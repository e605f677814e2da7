// The yardstick: reads every skill and command file below a root, and exits.
const fs = require('node:fs');

const entriesOf = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : []);
const below = (folder) => entriesOf(folder).map(({ name }) => `${folder}/${name}`);

const root = process.argv[2];
const plugins = below(`${root}/home/.claude/plugins/cache`).flatMap(below).flatMap(below);
for (const base of [
  `${root}/etc/claude-code/.claude`,
  `${root}/home/.claude`,
  `${root}/home/repo/.claude`,
  ...plugins,
]) {
  for (const skill of below(`${base}/skills`)) fs.readFileSync(`${skill}/SKILL.md`, 'utf8');
  for (const command of below(`${base}/commands`)) fs.readFileSync(command, 'utf8');
}
