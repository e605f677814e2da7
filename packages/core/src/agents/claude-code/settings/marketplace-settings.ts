import { check, type Expectation } from '../../../base/expectations.ts';
import { listOf, recordOf, textOf } from '../../../base/json.ts';
import { allowedSources, blockedSources } from './source-schema.ts';

/** What one settings file says about marketplaces. */
export interface MarketplaceSettings {
  /** Undefined if the file sets no limit. */
  allowed: Record<string, unknown>[] | undefined;
  blocked: Record<string, unknown>[];
  /** The declared marketplaces, each with its `owner/repo` if it has one. Other addresses may hold a token. */
  declared: Map<string, string | undefined>;
}

/** A wrong value does not lift these limits: a faulty item is skipped, and an allowlist that is no list allows nothing. */
export const isMarketplacePolicy = (key: unknown): boolean =>
  key === 'strictKnownMarketplaces' || key === 'allowedMarketplaces' || key === 'blockedMarketplaces';

const soundItems = (list: unknown, sources: Expectation): Record<string, unknown>[] =>
  listOf(list)
    .filter((item) => check(sources, [item], []).length === 0)
    .map(recordOf);

export function marketplaceSettingsIn(settings: Record<string, unknown>): MarketplaceSettings {
  const allowed = settings.strictKnownMarketplaces ?? settings.allowedMarketplaces ?? undefined;
  const repoOf = (declaration: unknown): string | undefined =>
    textOf(recordOf(recordOf(declaration).source).repo)?.match(/^\w[\w.-]*\/[\w.-]+$/)?.[0];
  return {
    allowed: allowed === undefined ? undefined : soundItems(allowed, allowedSources),
    blocked: soundItems(settings.blockedMarketplaces, blockedSources),
    declared: new Map(
      Object.entries(recordOf(settings.extraKnownMarketplaces)).map(([name, one]) => [name, repoOf(one)]),
    ),
  };
}
