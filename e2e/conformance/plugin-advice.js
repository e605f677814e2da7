// Breaks a plugin that Claude Code installed, runs the commands that Skillscope prints, and checks that its skill is back.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { runClaude, runIsolated } from './claude/run-claude.js';
import { environment, startDirectory, withTree } from './tree.js';

const ADDRESS = 'https://example.test/shop.git';
const CATALOGUE = 'origin/shop.git/.claude-plugin/marketplace.json';
const catalogueOf = (name, more) => ({
  name: 'shop',
  owner: { name: 'Shop' },
  plugins: [{ name, source: './kit' }],
  ...more,
});

const TREE = {
  git: ['home/repo', 'origin/shop.git'],
  files: {
    // There is no network, so git fetches the marketplace's address from a folder.
    'home/.gitconfig':
      '[url "file://$ROOT/origin/"]\ninsteadOf = https://example.test/\n[user]\nname = a\nemail = a@example.test\n',
    [CATALOGUE]: { json: catalogueOf('kit') },
    'origin/shop.git/kit/skills/lint/SKILL.md': '---\ndescription: Lints.\n---\n',
  },
};

const FAULTS = {
  'a deleted cache': ({ remove }) => remove('cache'),
  'an emptied folder': ({ remove, installPath }) => remove(`${installPath}/skills`),
  'a deleted marketplace': ({ remove }) => remove('marketplaces'),
  'a lost record of the marketplace': ({ root, remove }) => {
    remove('known_marketplaces.json');
    fs.writeFileSync(`${root}/home/.claude/settings.json`, JSON.stringify({ enabledPlugins: { 'kit@shop': true } }));
  },
  'no install': ({ remove }) => ['cache', 'installed_plugins.json'].map(remove),
  'a rename without a map': ({ publish, claude }) => {
    publish(catalogueOf('tools'));
    claude('plugin marketplace update shop');
  },
  'a key with another marketplace': ({ root }) =>
    fs.writeFileSync(`${root}/home/.claude/settings.json`, JSON.stringify({ enabledPlugins: { 'kit@example': true } })),
  'a rename': ({ publish, claude }) => {
    publish(catalogueOf('tools', { renames: { kit: 'tools' } }));
    claude('plugin marketplace update shop');
  },
};

export function checkPluginAdvice(binary, adviceIn) {
  const failures = Object.entries(FAULTS).filter(([name, breakIt]) =>
    withTree(TREE, (root) => {
      const env = { ...environment(TREE, root), TMPDIR: root };
      const plugins = path.join(root, 'home/.claude/plugins');
      const claude = (line) =>
        runIsolated(root, { binary, args: line.split(' '), cwd: startDirectory(TREE, root), env });
      const publish = (catalogue) => {
        fs.writeFileSync(path.join(root, CATALOGUE), JSON.stringify(catalogue));
        for (const args of ['add -A', 'commit -m publish'])
          execFileSync('git', args.split(' '), { cwd: path.join(root, 'origin/shop.git'), env, stdio: 'ignore' });
      };
      publish(catalogueOf('kit'));
      claude(`plugin marketplace add ${ADDRESS}`);
      claude('plugin install kit@shop');
      const [{ installPath }] = JSON.parse(fs.readFileSync(`${plugins}/installed_plugins.json`)).plugins['kit@shop'];
      const remove = (file) => fs.rmSync(path.resolve(plugins, file), { recursive: true });
      breakIt({ root, remove, publish, claude, installPath });

      const commands = [...adviceIn(TREE, root).matchAll(/`claude ([^`]+)`/g)].map(([, line]) => line);
      for (const line of commands) claude(line);
      const isBack = JSON.stringify(runClaude(binary, TREE, root, 'hello', [])).includes(':lint: Lints.');
      if (commands.length > 0 && isBack) return false;
      console.log(
        `After ${name}, the skill is ${isBack ? '' : 'not '}listed. The advice was: ${commands.join('; ') || 'none'}`,
      );
      return true;
    }),
  );
  console.log(`Advice on plugins: ${Object.keys(FAULTS).length} followed, ${failures.length} failed.`);
  return failures.length === 0;
}
