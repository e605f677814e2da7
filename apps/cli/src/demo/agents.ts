import { skill } from './skills.ts';

/** Codex and Copilot CLI, with skills of their own, by path from the demo's home. */
export const AGENT_FILES: Record<string, string> = {
  '.codex/config.toml': '# My defaults\n\n[[skills.config]]\nname = "explain"\nenabled = false\n',
  '.codex/skills/explain-code/SKILL.md': skill('Explain code line by line.', ['Start at the entry point.']),
  '.codex/skills/rotate-keys/SKILL.md': skill(
    'Replace the API keys of the shop.',
    ['Make the new key before you revoke the old one.'],
    'disable-model-invocation: true',
  ),
  '.copilot/settings.json': '{\n  "disabledSkills": []\n}\n',
  '.copilot/skills/summarise-pull/SKILL.md': skill(
    'Summarise a pull request for its reviewers.',
    ['Lead with what users will notice.'],
    'argument-hint: [number]',
  ),
};

/** The personal skills that are shared with both. */
export const AGENT_LINKS: Record<string, string> = Object.fromEntries(
  ['explain-error', 'standup', 'seo-audit'].map((name) => [`.agents/skills/${name}`, `.claude/skills/${name}`]),
);
