// Settings files, usage and the way Claude Code is started.

const STATES = ['on', 'name-only', 'user-invocable-only', 'off'];
export const MODELS = [
  ...['opus', 'sonnet', 'haiku', 'opusplan', 'claude-sonnet-4-5', 'claude-sonnet-4-5[1m]', 'claude-opus-4-6'],
  ...['claude-haiku-4-5', 'claude-opus-4-7', 'claude-opus-4-1', 'other-model'],
];
const WRONG_VALUES = [
  ...[{ model: 5 }, { cleanupPeriodDays: '30' }, { skillOverrides: { any: 'disabled' } }, { env: [] }],
  ...[{ skillListingBudgetFraction: 2 }, { permissions: { defaultMode: 'yolo' } }, { theme: 7 }, { unknownKey: 1 }],
];

const randomBudget = ({ pick, between }) => String(pick([between(50, 400), between(200, 900), between(6300, 7400)]));

function randomDenyRule({ pick, chance }, names) {
  const name = pick(names);
  if (chance(0.05)) return 'Skill';
  return pick([
    `Skill(${name})`,
    `Skill(${name})`,
    `Skill(${name} *)`,
    `Skill(${name}:*)`,
    `Skill(/${name})`,
    'Bash(rm *)',
  ]);
}

export function randomSettings(dice, { names, pluginKeys, isManaged }) {
  const { chance, pick, several, between } = dice;
  const json = {
    ...(chance(0.7) && { skillOverrides: Object.fromEntries(several(1, 3, () => [pick(names), pick(STATES)])) }),
    ...(chance(0.2) && pluginKeys.length > 0 && { enabledPlugins: { [pick(pluginKeys)]: chance(0.6) } }),
    ...(chance(0.2) && { permissions: { deny: several(1, 2, () => randomDenyRule(dice, names)) } }),
    ...(chance(0.1) && { model: pick(MODELS) }),
    ...(chance(0.1) && { skillListingMaxDescChars: between(5, 300) }),
    ...(chance(0.15) && { skillListingBudgetFraction: pick([0.0001, 0.0005, 0.0023, 0.009, 0.02]) }),
    ...(chance(0.1) && { disableBundledSkills: chance(0.7) }),
    ...(chance(0.05) && { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: randomBudget(dice) } }),
    ...(chance(0.08) && isManaged && { strictPluginOnlyCustomization: pick([true, ['skills'], ['hooks']]) }),
    ...(chance(0.15) && pick(WRONG_VALUES)),
  };
  // With a syntax error in a managed file, Claude Code does not start.
  if (isManaged || chance(0.85)) return { json };
  const text = JSON.stringify(json, null, 2);
  return pick([`\ufeff${text}`, text.replaceAll('\n', '\r\n'), `// mine\n${text}`, text.replace(/\n}$/, ',\n}'), '']);
}

export function randomUsage({ several, pick, between }, names) {
  // Ages that are no whole weeks apart keep two scores from tying but for the moment at which they are taken.
  const use = () => ({ usageCount: between(1, 40), lastUsedAt: `$DAYS_AGO(${between(1, 400_000) / 10_007})` });
  return { json: { skillUsage: Object.fromEntries(several(1, 8, () => [pick(names), use()])) } };
}

export function randomEnvironment(dice) {
  const { chance, pick } = dice;
  return {
    ...(chance(0.4) && { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1' }),
    ...(chance(0.5) && { SLASH_COMMAND_TOOL_CHAR_BUDGET: randomBudget(dice) }),
    ...(chance(0.1) && { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }),
    ...(chance(0.1) && { ANTHROPIC_MODEL: pick(MODELS) }),
  };
}
