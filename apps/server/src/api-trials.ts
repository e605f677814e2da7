import type { TrialRequest } from '@skillscope/core/presentation';

export interface TrialsReply {
  /** Why this skill's trial cannot start, if it cannot. */
  refusal: string | null;
  /** `fault` says why a request is not sent, and `choices` what Claude chose for it in the last run. */
  requests: (TrialRequest & { fault: string | null; choices: string })[];
  /** Each skill that has kept requests or results. */
  skills: { name: string; results: string[]; noResults: number }[];
  progress: { name: string; done: number; total: number; isRunning: boolean; message: string | null } | null;
}

export interface TrialReads {
  trials: { query: { name: string }; reply: TrialsReply };
}

export interface TrialWrites {
  /** `calls` is the number that the user agreed to. If it would now differ, the run is refused. */
  'start-trial': { body: { name: string; repeats: number; calls: number }; reply: Record<string, never> };
  'cancel-trial': { body: Record<string, never>; reply: Record<string, never> };
}
