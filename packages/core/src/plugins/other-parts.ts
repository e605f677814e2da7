import type { Open } from '../files/entry.ts';
import { readManifest } from './manifest.ts';
import type { Plugin } from './plugin.ts';

/** Each part's name, its manifest key and its usual place. */
const OTHER_PARTS = [
  ['hooks', 'hooks', 'hooks/hooks.json'],
  ['MCP servers', 'mcpServers', '.mcp.json'],
  ['language servers', 'lspServers', '.lsp.json'],
  ['subagents', 'agents', 'agents'],
  ['output styles', 'outputStyles', 'output-styles'],
  ['monitors', 'monitors', 'monitors'],
  ['programs on the PATH', 'bin', 'bin'],
] as const;

/** What a plugin brings besides skills and commands, and so takes with it when it is switched off. */
export function otherPartsOf(open: Open, { root: path, entry }: Plugin): string[] {
  if (path === undefined) return [];
  const root = open(path);
  const { manifest } = readManifest(root);
  const brings = ([, key, place]: (typeof OTHER_PARTS)[number]): boolean =>
    manifest?.[key] !== undefined || key in entry || root.child(place).type !== 'missing';
  return OTHER_PARTS.filter(brings).map(([part]) => part);
}
