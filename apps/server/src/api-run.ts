import type { RunPreview } from '@skillscope/core/presentation';

export interface RunReads {
  /** `typed` is what follows the skill's name. */
  run: { query: { id: string; typed: string }; reply: RunPreview };
}
