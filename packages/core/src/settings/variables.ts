import { recordOf } from '../files/json.ts';

/** The only environment variables that Skillscope keeps. The others may be secrets. */
const KEPT =
  /^(SLASH_COMMAND_TOOL_CHAR_BUDGET|DISABLE_COMPACT|ANTHROPIC_(DEFAULT_(\w+_)?)?MODEL|CLAUDE_CODE_(DISABLE_\w+|MAX_CONTEXT_TOKENS|PLUGIN_CACHE_DIR|SAFE_MODE|SIMPLE))$/;

export type Variables = Record<string, string | undefined>;

export function keptVariables(env: unknown): Variables {
  const variables: Variables = {};
  for (const [name, value] of Object.entries(recordOf(env))) {
    if (KEPT.test(name)) variables[name] = typeof value === 'object' && value !== null ? '[object]' : String(value);
    // Only that there is a key matters.
    if (name === 'ANTHROPIC_API_KEY' && value) variables[name] = 'set';
  }
  return variables;
}
