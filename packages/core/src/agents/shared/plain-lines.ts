const withoutQuotes = (text: string | undefined): string | undefined => text?.replace(/^(["'])(.*)\1$/, '$2');

/** The last `name` and `description` lines of front matter, at any indent, for when it is not read as YAML. */
export function readPlainLines(block: string): { name: string | undefined; description: string | undefined } {
  let name: string | undefined;
  let parts: string[] | undefined;
  let isInDescription = false;
  for (const line of block.split('\n')) {
    const [, key, value = ''] = /^\s*(name|description)\s*:(.*)$/i.exec(line) ?? [];
    if (key || /^([\w-]+:|#|\s*$)/.test(line)) isInDescription = key?.toLowerCase() === 'description';
    if (!key && isInDescription) parts?.push(line.trim());
    else if (isInDescription) parts = [value.trim().replace(/^[|>][+-]?$/, '')];
    else if (key) name = value.trim();
  }
  return { name: withoutQuotes(name), description: withoutQuotes(parts?.filter(Boolean).join(' ')) };
}
