import type { TrustItem } from '@skillscope/core';
import type { Page, Range } from './api.ts';

export interface TrustPage extends Page<TrustItem> {
  headline: string;
  /** How many of the items are the project's. They come first. */
  fromProject: number;
}

export type TrustReads = {
  trust: { query: Range; reply: TrustPage };
  'skill-trust': { query: { id: string }; reply: { skill: TrustItem; plugin: TrustItem | null } };
};
