/** How Claude Code reads a switch, in front matter and in the environment alike. Any other text is false. */
export const isTrue = (value: unknown): boolean =>
  typeof value !== 'object' && /^(true|yes|on|1)$/i.test(String(value).trim());
