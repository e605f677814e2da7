import type { FileFault } from '../base/entry.ts';
import type { Scope } from './scopes.ts';
import type { Layer, State } from './states.ts';

/** Another copy that a reason points to. `file` is null for what is built in. */
export interface SkillRef {
  name: string;
  scope: Scope;
  file: string | null;
}

/** Why a plugin does not load even when it is enabled. */
export interface PluginFault {
  /** A clause for use in a sentence. */
  cause: string;
  next: string;
  file: string | undefined;
  line?: number;
  /** The change of `enabledPlugins` that settles it, if there is one reading. */
  remedy?: { plugin: string; state: 'on' | 'inherit' };
}

/** One cause of a copy's status. `reports/reasons` puts each into words. */
export type Reason =
  // The copy does not load.
  | { code: 'unreadable'; fault: FileFault }
  | { code: 'flat-file' | 'category-folder' | 'in-trash' | 'other-agent' | 'beside-skill-file' | 'wrong-extension' }
  | { code: 'wrong-file-name'; found: string }
  | { code: 'refused-name' | 'reserved-name' | 'ambiguous-prefix' | 'git-ignored' | 'signed-out' | 'plugin-link' }
  | { code: 'plugin-link-broken'; target: string }
  | { code: 'in-submodule'; submodule: string; checkout: string }
  | { code: 'wrapped-skill'; name: string; path: string }
  | { code: 'colon-in-name' | 'front-matter-too-long' }
  | { code: 'guarded-name'; name: string }
  | { code: 'switched-off'; by: string; file: string | undefined }
  | { code: 'same-file'; as: SkillRef }
  | { code: 'plugins-only'; file: string }
  | { code: 'plugin-off'; plugin: string; file: string | undefined; layer?: Layer; ignoredSwitch?: PluginFault }
  | ({ code: 'plugin-unavailable'; plugin: string } & PluginFault)
  // Claude Code does not read part of the file.
  | { code: 'utf-16' | 'old-line-ends' | 'text-before-block' | 'dashes-for-fence' }
  | { code: 'not-utf-8' | 'unclosed-block' | 'no-opening-fence' | 'second-block'; line: number }
  | { code: 'link-as-text'; target: string }
  | { code: 'fields-lost' | 'line-lost' | 'repaired'; cause: string; next: string; line: number }
  | { code: 'cut-by-fence'; lost: string; line: number }
  | { code: 'cut-by-comment'; field: string; lost: string; line: number }
  // The copy loads later, when Claude reads a matching file.
  | { code: 'waits-for-paths' | 'joined-by-paths'; paths: string[] }
  | { code: 'waits-for-directory' | 'joined-by-directory'; directory: string }
  // The copy's name clashes with another name.
  | { code: 'shadowed'; by: SkillRef }
  | { code: 'split-winner'; typed: SkillRef; called: SkillRef }
  | { code: 'replaces-built-in' }
  | { code: 'prefixed'; bareName: string; takenSecondName?: string }
  | { code: 'prefixed-later'; name: string }
  | { code: 'second-name-taken'; secondName: string; by: SkillRef }
  | { code: 'second-name-invalid'; secondName: string }
  | { code: 'dashed-name'; written: string; name: string; isShared: boolean }
  | { code: 'backup'; of: string | undefined }
  | { code: 'has-backup'; backup: SkillRef }
  // Front matter or settings restrict who can see or invoke the copy.
  | { code: 'closed-to-model' | 'closed-to-user' | 'no-description' }
  | { code: 'override'; key: string; state: State; layer: Layer; file: string }
  | { code: 'denied'; rule: string; isPlugin: boolean; file: string }
  | { code: 'listing-denied'; file: string }
  | { code: 'unknown-setting'; key: string; next: string; file: string }
  | { code: 'no-skill-tool'; agent: string; file: string; isBuiltIn: boolean }
  // The listing text differs from what the author might expect.
  | { code: 'learnt' | 'masked' }
  | { code: 'body-line'; isLost?: true }
  | { code: 'cut'; cap: number; lostCharacters: number }
  // `room` is what built-in text and bare names leave of the budget. With `enough`, every text would fit.
  | {
      code: 'dropped';
      score: number;
      needed: number;
      left: number;
      room: number;
      enough: { by: string; value: number };
    };

type ReasonOf<Code extends Reason['code']> = Reason & { code: Code };

export const findReason = <Code extends Reason['code']>(reasons: Reason[], code: Code): ReasonOf<Code> | undefined =>
  reasons.find((reason): reason is ReasonOf<Code> => reason.code === code);

/** Whether a description may be written where Claude Code does not read it, so that adding one would not help. */
export const mayLoseDescription = (reasons: Reason[]): boolean =>
  reasons.some(({ code }) => [...EVERY_FIELD_LOST, 'line-lost', 'second-block', 'link-as-text'].includes(code));

/** The reasons that leave a skill with no field at all. */
export const EVERY_FIELD_LOST: Reason['code'][] = [
  'utf-16',
  'unclosed-block',
  'no-opening-fence',
  'old-line-ends',
  'text-before-block',
  'dashes-for-fence',
  'fields-lost',
];
