// These values are specific to one version of Claude Code. docs/exactness.md says how they were measured.

export const CLAUDE_CODE_VERSION = '2.1.358';

export const MAX_SKILL_BYTES = 1_000_000;
/** For command files, and for every file of a plugin. */
export const MAX_COMMAND_BYTES = 1_048_576;
/** A file with more characters between its fences does not load. */
export const MAX_FRONT_MATTER = 65_536;
export const MAX_SETTINGS_BYTES = 2_097_152;
export const DEFAULT_CAP = 1536;
export const DEFAULT_BUDGET_FRACTION = 0.01;
/** How much of an invoked skill's body survives compaction. */
export const COMPACTION_TOKENS = 5000;

/** The text of a built-in entry is Anthropic's, so only its size is kept. */
export interface BuiltIn {
  name: string;
  alias?: string;
  characters: number;
  /** The text is never shipped with Skillscope. It can only come from the user's own transcript. */
  text?: string;
  /** Offsets of line breaks in the text, which take no column. */
  lineBreaks?: number[];
  /**
   * Whether the entry competes for the budget like a user's skill and can lose its text. Such entries are listed last.
   */
  competes: boolean;
  /**
   * The `enabledPlugins` keys that switch the entry on or off. `disableBundledSkills` does not remove such an entry.
   */
  fromPlugin?: string[];
  /** The variable that removes it. */
  switchedOffBy?: string;
  needsSubscription?: boolean;
}

export const BUILT_INS: BuiltIn[] = [
  { name: 'dataviz', characters: 1436, competes: false },
  { name: 'update-config', characters: 690, competes: false },
  { name: 'keybindings-help', characters: 228, competes: false },
  { name: 'code-review', alias: 'review', characters: 1060, competes: false },
  { name: 'simplify', characters: 176, competes: false },
  { name: 'fewer-permission-prompts', characters: 163, competes: false },
  { name: 'loop', alias: 'proactive', characters: 336, competes: false, switchedOffBy: 'CLAUDE_CODE_DISABLE_CRON' },
  { name: 'schedule', characters: 451, competes: false, needsSubscription: true },
  {
    name: 'claude-api',
    characters: 1172,
    lineBreaks: [104, 817],
    competes: false,
    switchedOffBy: 'CLAUDE_CODE_DISABLE_CLAUDE_API_SKILL',
  },
  { name: 'workflow-authoring', characters: 230, competes: false, switchedOffBy: 'CLAUDE_CODE_DISABLE_WORKFLOWS' },
  { name: 'run', characters: 361, competes: false },
  {
    name: 'plugin-authoring',
    characters: 255,
    competes: false,
    fromPlugin: ['cc-plugin-plugin-authoring@builtin', 'plugin-authoring@builtin'],
  },
  { name: 'init', characters: 59, competes: true },
  { name: 'security-review', characters: 71, competes: true },
];

const words = (text: string): string[] => text.split(/\s+/);

/** Built-in commands that are not in the listing but whose names are still taken. */
export const BUILT_IN_COMMANDS = words(`__remote-workflow add-dir agents auto-mode-setup autocompact background branch
  btw bug cd clear color compact config context copy diff effort exit export fast feedback focus fork goal
  heapdump help hooks ide init insights keybindings list-agents login logout mcp memory mobile model output-style
  passes permissions plan plugin powerup radio recap release-notes reload-plugins reload-skills rename resume rewind
  sandbox scroll-speed security-review setup-bedrock setup-vertex skills status statusline stickers subtask tasks
  team-onboarding terminal-setup theme tui usage workflow-launch-exec workflows`);

/** The bundled command that `disableBundledSkills` does not remove. */
export const LASTING_COMMAND = 'doctor';

/** The bundled commands that `disableBundledSkills` removes. */
export const BUNDLED_COMMANDS = words('batch debug deep-research run-skill-generator verify');

/**
 * Aliases of built-in commands. The user's skills can take these names at startup. Skills that load later cannot, and
 * plugin skills cannot use them without a prefix.
 */
export const COMMAND_ALIASES = words(`allowed-tools android bashes bg checkpoint checkup continue cost ios marketplace
  name new peers plugins quit reset settings share stats undo`);

/** Skills and commands from a project or an added directory do not load under these names, in any letter case. */
export const FORBIDDEN_IN_PROJECTS = words('claude-api workflow-authoring');

/** These names are also forbidden, but only in added directories. */
export const FORBIDDEN_IN_ADDED_DIRS = words('loop proactive');

/** A skill from an added directory does not load if it has one of these names, even after being prefixed. */
export const REFUSED_WHEN_ADDED = words('auto-mode-setup clear mcp');

/** Names that an added directory may have only under its prefix. */
export const PREFIXED_WHEN_ADDED = words('marketplace plugin plugins reload-plugins');

/** Marketplace names, in any letter case, that load only from Anthropic's repositories on GitHub. */
export const ANTHROPIC_MARKETPLACES = words(`agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugins
  claude-code-marketplace claude-code-plugins claude-community claude-for-financial-services claude-for-legal
  claude-plugin-directory claude-plugins-community claude-plugins-official claude-tag-plugins
  financial-services-plugins first-party-plugins healthcare knowledge-work-plugins life-sciences`);

/** A marketplace that is added under one of these names never loads, whatever its source. */
export const FORBIDDEN_MARKETPLACES = words('anthropic-plugin-directory synced');

/** Names that no catalogue may give itself. */
export const BUILT_IN_MARKETPLACES = words('builtin inline skills-dir synced claude-plugin-test');

/** Models with 200,000 tokens, unless `[1m]` is asked for, at four characters a token. */
export const OLDER_MODELS =
  /claude-3(-[57])?-(opus|sonnet|haiku)|claude-(opus-4(-[0156]|(?!-\d\b))|sonnet-4(-[056]|(?!-\d\b))|haiku-4-5)/;
/** Known models with 1,000,000 tokens, at three characters a token. An unknown id counts the same. */
export const NEWER_MODELS = /claude-(opus-(4-[78]|5)|sonnet-5|haiku-5-5|fable-5|mythos)/;
/** Models that get 1,000,000 tokens only by a `[1m]` that the user wrote, and not as the default model. */
export const SHORT_MODELS = /claude-(3-|opus-4-([015]|2025)|haiku-4-5)/;
/** Ids that Claude Code replaces with `opus`. */
export const RETIRED_MODELS = /^claude-opus-4-(0|1|20250514|1-20250805)$/;
/** The versions that a family's alias can stand for, newest first. */
export const MODEL_FAMILIES: Record<string, string[]> = {
  opus: words(`claude-opus-5-6 claude-opus-5-5 claude-opus-5 claude-opus-4-8 claude-opus-4-7 claude-opus-4-6
    claude-opus-4-5-20251101`),
  sonnet: words('claude-sonnet-5-6 claude-sonnet-5-5 claude-sonnet-5 claude-sonnet-4-6'),
  haiku: words('claude-haiku-5-5 claude-haiku-4-5-20251001'),
  fable: words('claude-fable-5-2 claude-fable-5'),
};
/** Older versions that an alias can still step down to on Bedrock, or if they are retired and not replaced. */
export const OLDEST_VERSIONS: Record<string, string[]> = {
  opus: ['claude-opus-4-1-20250805'],
  sonnet: ['claude-sonnet-4-5-20250929'],
};
export const NOT_ON_MANTLE = /sonnet-4-6|opus-4-[56]/;
/** The other aliases, each with its family. */
export const MODEL_ALIASES = new Map([
  ['best', 'opus'],
  ['opusplan', 'sonnet'],
]);

/** What the model picker offers. */
export const MODEL_CHOICES = words(`opus sonnet haiku claude-opus-4-6 claude-opus-4-6[1m] claude-sonnet-4-6
  claude-sonnet-4-5 claude-sonnet-4-5[1m] claude-haiku-4-5`);
