export const SCOPES = ['enterprise', 'personal', 'project', 'added', 'nested', 'plugin', 'synced', 'built-in'] as const;
export type Scope = (typeof SCOPES)[number];
