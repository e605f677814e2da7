const DAY_MS = 86_400_000;

export const daysAgo = (days: number): number => Date.now() - days * DAY_MS;

/** Name, uses, and days since the last one. */
const USAGE: [string, number, number][] = [
  ['brainstorm', 148, 0],
  ['commit', 96, 0],
  ['code-review', 57, 1],
  ['debug-tests', 44, 2],
  ['release-notes', 31, 6],
  ['style-guide', 21, 1],
  ['fix-issue', 19, 3],
  ['deploy', 12, 4],
  ['toolkit:pdf', 9, 9],
  ['api-client', 8, 5],
  ['explain-code', 7, 12],
  ['spreadsheet', 6, 2],
  ['security-policy', 4, 20],
  ['verify-build', 4, 3],
  ['tdd-guard', 2, 30],
  ['legacy-billing', 1, 80],
  ['diagram', 1, 45],
  ['git:tidy', 3, 8],
];

/** The demo's settings, plugins and usage, by path from its home. */
export function configFiles(home: string): Record<string, string> {
  const plugins = ['toolkit', 'marketing'];
  const cache = (plugin: string): string => `.claude/plugins/cache/shop-tools/${plugin}/1.2.0`;
  const json: Record<string, unknown> = {
    '.claude/settings.json': {
      model: 'claude-sonnet-4-5',
      skillListingBudgetFraction: 0.011,
      env: { SHOP_API_TOKEN: 'demo-secret-that-stays-on-disk' },
      enabledPlugins: { 'toolkit@shop-tools': true, 'marketing@shop-tools': false },
      skillOverrides: {
        'seo-audit': 'off',
        deploy: 'name-only',
        standup: 'user-invocable-only',
        'toolkit:images': 'off',
        'old-linter': 'off',
      },
    },
    'work/shop/.claude/settings.json': {
      permissions: { deny: ['Skill(reset-database)'] },
      skillOverrides: { 'legacy-billing': 'name-only' },
    },
    'work/shop/.claude/settings.local.json': { skillOverrides: { deploy: 'on' } },
    'managed/managed-settings.json': { skillOverrides: { 'security-policy': 'on' } },
    '.claude.json': {
      skillUsage: Object.fromEntries(
        USAGE.map(([name, usageCount, days]) => [name, { usageCount, lastUsedAt: daysAgo(days) }]),
      ),
      projects: Object.fromEntries(
        ['shop', 'blog'].map((name) => [`${home}/work/${name}`, { hasTrustDialogAccepted: true }]),
      ),
    },
    '.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: Object.fromEntries(
        plugins.map((name) => [
          `${name}@shop-tools`,
          [{ scope: 'user', installPath: `${home}/${cache(name)}`, version: '1.2.0' }],
        ]),
      ),
    },
    '.claude/plugins/known_marketplaces.json': {
      'shop-tools': {
        source: { source: 'github', repo: 'example/shop-tools' },
        installLocation: `${home}/.claude/plugins/marketplaces/shop-tools`,
      },
    },
    '.claude/plugins/marketplaces/shop-tools/.claude-plugin/marketplace.json': {
      name: 'shop-tools',
      owner: { name: 'Example' },
      plugins: plugins.map((name) => ({ name, source: `./${name}`, version: name === 'toolkit' ? '1.3.0' : '1.2.0' })),
    },
    ...Object.fromEntries(
      plugins.map((name) => [`${cache(name)}/.claude-plugin/plugin.json`, { name, version: '1.2.0' }]),
    ),
  };
  return {
    ...Object.fromEntries(Object.entries(json).map(([name, value]) => [name, `${JSON.stringify(value, null, 2)}\n`])),
    'work/shop/.git/HEAD': 'ref: refs/heads/main\n',
    'work/blog/.git/HEAD': 'ref: refs/heads/main\n',
    'work/blog/.claude/settings.json': '{\n  "skillOverrides": {\n    "commit": "off",\n  }\n}\n',
  };
}
