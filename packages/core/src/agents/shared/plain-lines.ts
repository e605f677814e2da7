/** The `name` and `description` lines of front matter as they stand, for when it is not read as YAML. */
export function readPlainLines(block: string): { name: string | undefined; description: string | undefined } {
  let name: string | undefined;
  let parts: string[] | undefined;
  let isInDescription = false;
  for (const line of block.split('\n')) {
    if (isInDescription && !/^[\w-]+:/.test(line)) {
      parts?.push(line.trim());
      continue;
    }
    const [, key = '', value = ''] = /^\s*(name|description):(.*)$/i.exec(line) ?? [];
    isInDescription = key.toLowerCase() === 'description';
    if (isInDescription) parts = [value.trim().replace(/^[|>][+-]?$/, '')];
    else if (key) name = value.trim();
  }
  return { name, description: parts?.filter(Boolean).join(' ') };
}
