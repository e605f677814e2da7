import { settingsEncoding } from '../../agents/claude-code/settings/settings-file.ts';
import type { Snapshot } from '../../agents/claude-code/snapshot/snapshot.ts';
import { MAX_SETTINGS_BYTES } from '../../agents/claude-code/version.ts';
import type { Format, Open } from '../../base/entry.ts';
import { parseJson, recordOf, textsIn } from '../../base/json.ts';
import type { Setting } from '../../model/states.ts';

interface Permissions extends Record<'allow' | 'ask' | 'deny', string[]> {
  isExclusive: boolean;
  /** Whether a mode or a sandbox may approve any command. */
  approvesAll: boolean;
}

const PERMISSIONS: Format<Permissions> = {
  maxBytes: MAX_SETTINGS_BYTES,
  parse(bytes) {
    const settings = recordOf(parseJson(new TextDecoder(settingsEncoding(bytes)).decode(bytes)).value);
    const { allow, ask, deny, defaultMode } = recordOf(settings.permissions);
    return {
      allow: textsIn(allow),
      ask: textsIn(ask),
      deny: textsIn(deny),
      approvesAll:
        defaultMode === 'bypassPermissions' || defaultMode === 'auto' || Boolean(recordOf(settings.sandbox).enabled),
      isExclusive: Boolean(settings.allowManagedPermissionRulesOnly),
    };
  },
};

/**
 * Reads the active deny rules for all tools. The snapshot omits them, because a rule can contain a secret. A rule may
 * be shown only if it matches a skill's text, which then already contains the same words.
 */
function readDenyRules(open: Open, { layers }: Snapshot, kind: 'ask' | 'deny'): Setting<string>[] {
  const files = layers
    .filter(({ exists, fault, layer }) => exists && !fault && layer !== 'added')
    .map(({ layer, file }) => ({ layer, file, ...open(file).read(PERMISSIONS).value }));
  const policies = files.filter(({ layer }) => layer === 'managed');
  return (policies.some(({ isExclusive }) => isExclusive) ? policies : files).flatMap(
    ({ layer, file, [kind]: rules = [] }) => rules.map((value) => ({ value, layer, file })),
  );
}

export type DenyRules = () => Setting<string>[];

/** Reads the rules lazily, because most skills have nothing that could be denied. */
export function denyRulesOf(open: Open, snapshot: Snapshot, kind: 'ask' | 'deny' = 'deny'): DenyRules {
  let denyRules: Setting<string>[] | undefined;
  return () => (denyRules ??= readDenyRules(open, snapshot, kind));
}

/** All that may approve a command, in any settings file that is read. */
export function approvalsIn(open: Open, { layers }: Snapshot): { allowed: string[]; approvesAll: boolean } {
  const files = layers.flatMap(({ file, fault }) => (fault ? [] : (open(file).read(PERMISSIONS).value ?? [])));
  return { allowed: files.flatMap(({ allow }) => allow), approvesAll: files.some(({ approvesAll }) => approvesAll) };
}
